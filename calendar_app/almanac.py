"""One year of a calendar, laid out for its page."""

from dataclasses import dataclass

from calendar_app.arithmetic import Calendar, Span, WorldDate
from calendar_app.schema import LAST_YEAR, Era
from calendar_app.wheel import Wheel, draw_wheel


@dataclass(frozen=True, slots=True)
class Chapter:
    """A period, with its place in the year."""

    span: Span
    first: int
    last: int

    @property
    def ten_days(self) -> list[list[tuple[int, int]]]:
        """Rows of days, each as its number in the period and its number in the calendar."""
        return [
            [(self.span.days.index(day) + 1, day) for day in ten_day]
            for ten_day in self.span.ten_days
        ]


@dataclass(frozen=True)
class Almanac:
    today: WorldDate
    year: int

    @property
    def calendar(self) -> Calendar:
        return self.today.calendar

    @property
    def is_current(self) -> bool:
        return self.year == self.today.year

    @property
    def length(self) -> int:
        return len(self.calendar.days_of(self.year))

    @property
    def name(self) -> str:
        return self.calendar.year_name(self.year)

    @property
    def previous(self) -> int | None:
        return self.calendar.years_after(self.year, -1) if self.year > -LAST_YEAR else None

    @property
    def next(self) -> int | None:
        return self.calendar.years_after(self.year, 1) if self.year < LAST_YEAR else None

    @property
    def wheel(self) -> Wheel:
        return draw_wheel(self.calendar.spans(self.year), self.today.day)

    @property
    def chapters(self) -> list[Chapter]:
        eve = self.calendar.days_of(self.year).start - 1
        return [
            Chapter(span, span.days[0] - eve, span.days[-1] - eve)
            for span in self.calendar.spans(self.year)
        ]

    @property
    def counts(self) -> list[tuple[Era, int]]:
        years = self.calendar.era_years(self.year)
        return [(era, years[era.name]) for era in self.calendar.eras if era.name in years]

    @property
    def named_years(self) -> dict[int, list[str]]:
        """Each year in this turn of the first name cycle, with its name in every cycle."""
        calendar, cycles = self.calendar, self.calendar.name_cycles
        place, step = calendar.place_in(cycles[0], self.year), cycles[0].years_each
        turn = range(-place, len(cycles[0].names) - place)
        return {
            year: [cycle.names[calendar.place_in(cycle, year)] for cycle in cycles]
            for year in (calendar.years_after(self.year, names * step) for names in turn)
        }
