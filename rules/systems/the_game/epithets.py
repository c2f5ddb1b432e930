"""The names that a character is known by, each with renown of its own."""

from math import isqrt

from pydantic import NonNegativeInt

from rules.character.memos import SheetRecord
from rules.character.state import State
from rules.values import counted

HIGHEST_LEVEL = 10
OWN_NAME = "Own name"
"""The epithet of someone who goes by no other."""


def points_for(level: int) -> int:
    """Level 1 costs 1, level 2 costs 2 more, and so on."""
    return level * (level + 1) // 2


def renown_points(points: int) -> str:
    return counted(points, "Renown Point")


class Epithet(SheetRecord):
    kind = "epithet"
    points: NonNegativeInt = 0
    asked: NonNegativeInt = 0
    """The XP that its player wants in exchange for renown, until the DM answers."""

    @property
    def level(self) -> int:
        return min(HIGHEST_LEVEL, (isqrt(8 * self.points + 1) - 1) // 2)

    @property
    def says(self) -> str:
        return f"{self.points} RP" + (f", asking for {self.asked} XP" if self.asked else "")

    def gaining(self, points: int) -> "Epithet":
        return self.but(points=self.points + points)

    def change_from(self, before: "Epithet") -> str:
        moved = f", and is now Renown Level {self.level}" if self.level != before.level else ""
        return f"“{self.name}” has {renown_points(self.points)}{moved}."


def best_known(state: State) -> list[Epithet]:
    """A character's epithets, the most renowned first."""
    return sorted(Epithet.all_in(state), key=lambda epithet: -epithet.points)


def renown_level(state: State) -> int:
    return max((epithet.level for epithet in Epithet.all_in(state)), default=0)
