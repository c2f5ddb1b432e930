"""The grid of a year's days, in the number of columns that makes them largest. Lengths are mm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from calendar_app.layout import Cell, PeriodLayout

T = TypeVar("T")

TALLEST = 14
"""The most rows in a block. A longer period continues in the next panel."""
MOST_ATTACHED = 3
MOST_COLUMNS = 20
# These are in lines, each as high as a row of days. year.css has them too.
HEADING, FESTIVAL, GAP = 1.5, 1.2, 0.7
GUTTER = 0.07
"""A fraction of a column's width."""
HIGHEST_LINE, LARGEST_TYPE = 13, 4.2


def runs_of(size: int, items: Sequence[T]) -> list[Sequence[T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


@dataclass(frozen=True, slots=True)
class Block:
    """Some or all of a period's rows. A period of one day is a single line."""

    period_layout: PeriodLayout
    rows: Sequence[list[Cell | None]]

    @property
    def is_one_day(self) -> bool:
        return self.period_layout.span.period.is_one_day

    @property
    def lines(self) -> float:
        if self.is_one_day:
            return FESTIVAL
        return HEADING + bool(self.period_layout.weekdays) + len(self.rows)


Panel = list[Block]


def panels_of(period_layouts: Sequence[PeriodLayout]) -> list[Panel]:
    """Group blocks into panels.

    A one-day period joins the panel before it, or the one after it if the year opens with such a
    day.
    """
    blocks = [Block(each, rows) for each in period_layouts for rows in runs_of(TALLEST, each.rows)]
    if blocks[0].is_one_day and not blocks[-1].is_one_day:
        return [panel[::-1] for panel in _gathered(blocks[::-1])][::-1]
    if blocks[0].is_one_day and len(blocks) > 1:
        *panels, last = [panel[::-1] for panel in _gathered(blocks[-2::-1])][::-1]
        return [*panels, [*last, blocks[-1]]]
    return [*_gathered(blocks)]


def _gathered(blocks: list[Block]) -> Iterator[Panel]:
    panel: Panel = []
    for block in blocks:
        if panel and (not block.is_one_day or len(panel) > MOST_ATTACHED):
            yield panel
            panel = []
        panel.append(block)
    yield panel


@dataclass(frozen=True)
class YearGrid:
    panels: Sequence[Panel]
    columns: int
    width: float
    height: float

    @classmethod
    def filling(
        cls, period_layouts: Sequence[PeriodLayout], width: float, height: float
    ) -> "YearGrid":
        panels = panels_of(period_layouts)
        counts = range(1, min(len(panels), MOST_COLUMNS) + 1)
        return max((cls(panels, n, width, height) for n in counts), key=lambda grid: grid.room)

    @property
    def tiers(self) -> list[Sequence[Panel]]:
        return runs_of(self.columns, self.panels)

    @cached_property
    def line(self) -> float:
        tallest = (max(sum(block.lines for block in p) for p in tier) for tier in self.tiers)
        return min(HIGHEST_LINE, self.height / sum(lines + GAP for lines in tallest))

    @property
    def gutter(self) -> float:
        return self.width / self.columns * GUTTER

    @property
    def panel_width(self) -> float:
        return (self.width - self.gutter * (self.columns - 1)) / self.columns

    @cached_property
    def room(self) -> float:
        """The side of the largest square that fits in every day's cell."""
        widest = max(len(block.rows[0]) for panel in self.panels for block in panel)
        return min(self.line, self.panel_width / widest)

    @property
    def type_size(self) -> float:
        longest = max(
            len(block.period_layout.span.days) for panel in self.panels for block in panel
        )
        return min(LARGEST_TYPE, self.room * min(0.5, 1.5 / len(str(longest))))
