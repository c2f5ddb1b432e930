"""Formulas with dice in them, such as `15 + d6 + d6`. Each die that is named is thrown anew."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.expressions import formulas
from rules.expressions.dice import Dice, Side

T = TypeVar("T")
DIE = re.compile(r"\bd(\d+)\b")


class LowestDice:
    """Always rolls 1, for a dry run before the real dice are thrown."""

    def roll(self, sides: int, side: Side = "actor") -> int:
        return 1


class HighestDice:
    def roll(self, sides: int, side: Side = "actor") -> int:
        return sides


@dataclass(frozen=True, slots=True)
class Thrown:
    total: int
    working: str

    def __str__(self) -> str:
        return f"{self.total} ({self.working})"


def throw(formula: str, dice: Dice, values: Mapping[str, int] | None = None) -> Thrown:
    faces = DIE.sub(lambda die: str(dice.roll(int(die[1]))), formula)
    known = values or {}
    working = formulas.spell(faces, {name: str(number) for name, number in known.items()})
    return Thrown(formulas.evaluate(faces, known), working)


def bounds(formula: str) -> tuple[int, int]:
    """The totals with every die at its lowest, and with every die at its highest."""
    low, high = sorted(throw(formula, dice).total for dice in (LowestDice(), HighestDice()))
    return low, high


def one_of(things: Sequence[T], dice: Dice) -> T:
    return things[dice.roll(len(things)) - 1]
