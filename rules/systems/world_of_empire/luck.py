"""A die that Lucky or Unlucky may roll twice."""

from dataclasses import dataclass
from fractions import Fraction

from rules.checks.rolls import Die
from rules.expressions.dice import Dice, Side


@dataclass(frozen=True, slots=True)
class LuckyDie:
    sides: int
    luck: int = 0
    """1 rolls it twice and keeps the better, −1 the worse."""
    low_is_good: bool = False

    def __str__(self) -> str:
        twice = {0: "", 1: "the better of two ", -1: "the worse of two "}[self.luck]
        return f"{twice}d{self.sides}"

    @property
    def _keeps_higher(self) -> bool:
        return (self.luck > 0) != self.low_is_good

    def at_most(self, face: int) -> Fraction:
        once = Fraction(min(face, self.sides), self.sides)
        if not self.luck:
            return once
        return once**2 if self._keeps_higher else 1 - (1 - once) ** 2

    def roll(self, dice: Dice, side: Side = "actor") -> tuple[Die, ...]:
        faces = [dice.roll(self.sides, side) for _ in range(2 if self.luck else 1)]
        best = faces.index(max(faces) if self._keeps_higher else min(faces))
        return tuple(Die(sides=self.sides, face=f, kept=i == best) for i, f in enumerate(faces))

    def chances(self) -> dict[int, Fraction]:
        faces = range(1, self.sides + 1)
        return {face: self.at_most(face) - self.at_most(face - 1) for face in faces}


def kept(dice: tuple[Die, ...]) -> int:
    return next(die.face for die in dice if die.kept)
