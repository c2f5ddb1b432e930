"""Rolls of one die that succeed on a number or less."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Literal

from rules.checks import Die, Odds, Outcome, Stage, Throw
from rules.dice import Dice
from rules.values import Value, value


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

    def roll(self, dice: Dice) -> tuple[Die, ...]:
        faces = [dice.roll(self.sides) for _ in range(2 if self.luck else 1)]
        kept = faces.index(max(faces) if self._keeps_higher else min(faces))
        return tuple(Die(sides=self.sides, face=f, kept=i == kept) for i, f in enumerate(faces))


@dataclass(frozen=True, slots=True)
class Chance:
    label: str
    sides: int
    most: int
    luck: int = 0

    @property
    def die(self) -> LuckyDie:
        return LuckyDie(self.sides, self.luck, low_is_good=True)

    @property
    def terms(self) -> str:
        return f"{self.most} or less on {self.die}"

    @property
    def odds(self) -> Fraction:
        return self.die.at_most(self.most)

    def stage(self, who: str, dice: Dice) -> Stage:
        throw = Throw(side="actor", who=who, label=self.label, dice=self.die.roll(dice))
        passed = throw.total <= self.most
        return Stage(
            throws=(throw,),
            passed=passed,
            verdict="Made" if passed else "Missed",
            note=f"It takes {self.most} or less." if self.most else "No roll can make it.",
        )


@dataclass(frozen=True, slots=True)
class RollUnder:
    """One or more chances. Making any of them is a success."""

    who: str
    title: str
    chances: tuple[Chance, ...]
    meaning: Callable[[tuple[Stage, ...]], tuple[str, str]]
    """The headline and the consequence of how the dice fell."""
    stakes: str = ""
    miss: Literal["failure", "fumble"] = "failure"

    @property
    def rating(self) -> Value:
        return value(self.chances[0].label, self.chances[0].most)

    @property
    def terms(self) -> str:
        needed = ", or ".join(chance.terms for chance in self.chances)
        return ". ".join(filter(None, [needed, self.stakes]))

    def odds(self) -> Odds:
        missed = Fraction(prod(1 - chance.odds for chance in self.chances))
        return Odds(1 - missed, missed if self.miss == "fumble" else Fraction())

    def roll(self, dice: Dice) -> Outcome:
        stages = tuple(chance.stage(self.who, dice) for chance in self.chances)
        headline, consequence = self.meaning(stages)
        return Outcome(
            title=self.title,
            result="success" if any(stage.passed for stage in stages) else self.miss,
            headline=headline,
            stages=stages,
            consequences=(consequence,),
        )
