"""Shapes a sheet for paper. WeasyPrint is fastest, and breaks pages best, with plain tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil
from typing import Self, TypeVar

from rules.sheet import Sheet, StatLine, Step

T = TypeVar("T")

STAT_COLUMNS = 5
MOST_TILES = 12

BOXES_IN_A_ROW = 25
MOST_BOXES = 3 * BOXES_IN_A_ROW
BOX, PITCH, GAP_AFTER_FIVE = 20, 24, 8
"""In tenths of a millimetre."""

MOST_LINES = 3000
"""Notes with more are run together, or they could fill 800 pages."""
PIECE = re.compile(r".{1,1500}\Z|.{1,1500}\n|.{1,1500}\s|.{1,1500}", re.DOTALL)
"""Setting a paragraph can take time as the square of its length, so long ones are parted."""


def rows_of(width: int, cells: Iterable[T]) -> list[tuple[T | None, ...]]:
    return list(zip_longest(*[iter(cells)] * width))


@dataclass(frozen=True, slots=True)
class StatTable:
    heading: str
    lines: list[StatLine]

    @property
    def is_tiled(self) -> bool:
        """Rolled stats stand large in one row, if they fit."""
        return len(self.lines) <= MOST_TILES and not any(line.stat.formula for line in self.lines)

    @property
    def rows(self) -> list[tuple[StatLine | None, ...]]:
        return rows_of(STAT_COLUMNS, self.lines)


def stat_tables(sheet: Sheet) -> list[StatTable]:
    return [StatTable(heading, lines) for heading, lines in sheet.stat_groups.items()]


@dataclass(frozen=True, slots=True)
class TickBoxes:
    """A box for each point of a price, as SVG paths. Those already paid are filled."""

    paid: int
    due: int

    @classmethod
    def for_step(cls, step: Step) -> Self | None:
        """None where there is nothing to buy, or too much to count in boxes."""
        boxes = cls(max(step.paid, 0), step.due)
        return boxes if not step.obstacle and 0 < boxes.paid + boxes.due <= MOST_BOXES else None

    @property
    def width(self) -> int:
        return BOXES_IN_A_ROW * PITCH + BOXES_IN_A_ROW // 5 * GAP_AFTER_FIVE

    @property
    def height(self) -> int:
        return ceil((self.paid + self.due) / BOXES_IN_A_ROW) * PITCH

    @property
    def filled(self) -> str:
        return "".join(map(_box, range(self.paid)))

    @property
    def empty(self) -> str:
        return "".join(map(_box, range(self.paid, self.paid + self.due)))


def _box(number: int) -> str:
    row, column = divmod(number, BOXES_IN_A_ROW)
    x, y = column * PITCH + column // 5 * GAP_AFTER_FIVE, row * PITCH
    margin = (PITCH - BOX) // 2
    return f"M{x + margin} {y + margin}h{BOX}v{BOX}h-{BOX}z"


def paragraphs(text: str) -> list[str]:
    """Notes in pieces that are quick to set, whatever their shape. Only white space is lost."""
    lines = text.strip().splitlines()
    if len(lines) > MOST_LINES:
        lines = [" ¶ ".join(filter(str.strip, lines))]
    found = re.split(r"\n\s*\n", "\n".join(lines))
    return [piece.rstrip() for paragraph in found for piece in PIECE.findall(paragraph)]
