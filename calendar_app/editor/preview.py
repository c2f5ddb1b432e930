"""A calendar's current year, small enough to stand beside the editor."""

from dataclasses import dataclass

from calendar_app.arithmetic import Span, WorldDate
from calendar_app.schema import LAST_YEAR

WIDEST_WEEK = 12
YEARS_SHOWN = 8


@dataclass(frozen=True)
class Preview:
    today: WorldDate

    @property
    def spans(self) -> list[tuple[Span, int]]:
        """Each period, with the days of the year that come before it."""
        spans = self.today.calendar.spans(self.today.year)
        return [(span, span.days.start - spans[0].days.start) for span in spans]

    @property
    def weekdays(self) -> tuple[str, ...]:
        """The heads of the columns. Without a week that fits, a row is a ten-day."""
        week = self.today.calendar.week
        return week.days if week and self.today.weekday and len(week.days) <= WIDEST_WEEK else ()

    @property
    def month(self) -> list[list[int | None]]:
        """The days of today's period in rows, with gaps before the first."""
        days, gaps = self.today.span.days, 0
        if self.weekdays:
            gaps = self.weekdays.index(self.today.calendar.date(days.start).weekday)
        cells = [*[None] * gaps, *range(1, len(days) + 1)]
        width = len(self.weekdays) or 10
        return [cells[first : first + width] for first in range(0, len(cells), width)]

    @property
    def lengths(self) -> dict[int, int]:
        """The days in this year and the next few."""
        calendar = self.today.calendar
        years = (calendar.years_after(self.today.year, ahead) for ahead in range(YEARS_SHOWN))
        return {year: len(calendar.days_of(year)) for year in years if year <= LAST_YEAR}

    @property
    def length(self) -> int:
        return self.lengths[self.today.year]

    @property
    def lengths_vary(self) -> bool:
        return len(set(self.lengths.values())) > 1
