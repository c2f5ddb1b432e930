"""A year's events, listed beneath its days in type as large as their number allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from unicodedata import east_asian_width

from calendar_app.events import repeats
from calendar_app.events.agenda import Occurrence
from calendar_app.layout import YearLayout
from calendar_app.models import Event, Repeats
from campaign.audience import Audience

HIGHEST = 105
"""Millimetres of the page that the list may take."""
SETTINGS = ((2, 3.2), (3, 2.8), (4, 2.3), (5, 1.9))
"""The layouts to try: a number of columns, and a font size in millimetres."""
COMFORTABLE = 55
MOST_OVERLEAF = 3_000
LEADING, GUTTER = 1.35, 4
LETTER_WIDTH = 0.52
"""In ems. It is above the average, because text that overflows its estimate is cut off."""
FREQUENT = (Repeats.WEEKLY, Repeats.TEN_DAILY, Repeats.MONTHLY, Repeats.SEASONAL)


@dataclass(frozen=True, slots=True)
class ListedDay:
    when: str
    title: str
    secrecy: str = ""

    @property
    def letters(self) -> int:
        text = f"{self.when}  {self.title}  {self.secrecy}"
        return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def items_of(layout: YearLayout) -> list[ListedDay]:
    """Each frequent event once, and then all the others by date."""
    frequent: dict[Event, ListedDay] = {}
    dated = []
    for each in layout.occurrences:
        event = each.event
        secrecy = "" if event.visibility == Audience.EVERYONE else event.get_visibility_display()
        if event.repeats not in FREQUENT:
            dated.append(ListedDay(_days(layout, each), event.title, secrecy))
        elif event not in frequent:
            frequent[event] = ListedDay(
                repeats.wording(layout.calendar, event), event.title, secrecy
            )
    return [*frequent.values(), *dated]


def _days(layout: YearLayout, occurrence: Occurrence) -> str:
    dates = [layout.calendar.date(day) for day in (occurrence.day, occurrence.last_day)]
    first, last = (d.without_year if d.year == layout.year else str(d) for d in dates)
    if first == last:
        return first
    if dates[0].span == dates[1].span:
        return f"{first}–{dates[1].day_of_period}"
    return f"{first} to {last}"


@dataclass(frozen=True)
class Listing:
    items: Sequence[ListedDay]
    count: int
    type_size: float
    width: float

    @classmethod
    def of(cls, items: Sequence[ListedDay], width: float) -> "Listing":
        *roomy, tightest = (cls(items, *setting, width) for setting in SETTINGS)
        fitting = [each for each in roomy if not each.left_out] or [tightest]
        return next((each for each in fitting if each.height <= COMFORTABLE), fitting[-1])

    @property
    def column_width(self) -> float:
        return (self.width - GUTTER * (self.count - 1)) / self.count

    @cached_property
    def columns(self) -> list[list[ListedDay]]:
        """The items in balanced columns. The last items are left out if they do not fit."""
        most = int(HIGHEST / self.type_size / LEADING)
        fewest = min(most, ceil(sum(map(self._lines, self.items)) / self.count))
        for lines in range(fewest, most + 1):
            if len(columns := self._filled(lines)) <= self.count:
                break
        return columns[: self.count]

    @property
    def left_out(self) -> int:
        return len(self.items) - sum(map(len, self.columns))

    @property
    def overleaf(self) -> Sequence[ListedDay]:
        """The items that do not fit on the first page."""
        return self.items[len(self.items) - self.left_out :][:MOST_OVERLEAF]

    @property
    def unprinted(self) -> int:
        return max(0, self.left_out - MOST_OVERLEAF)

    @property
    def height(self) -> float:
        tallest = max((sum(map(self._lines, column)) for column in self.columns), default=0)
        return tallest * self.type_size * LEADING

    def _lines(self, item: ListedDay) -> int:
        return ceil(item.letters * LETTER_WIDTH * self.type_size / self.column_width)

    def _filled(self, lines: int) -> list[list[ListedDay]]:
        columns: list[list[ListedDay]] = []
        free = 0
        for item in self.items:
            if self._lines(item) > free:
                columns.append([])
                free = lines
            columns[-1].append(item)
            free -= self._lines(item)
        return columns
