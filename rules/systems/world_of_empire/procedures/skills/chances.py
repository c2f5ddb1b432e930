"""Rolls of one die that succeed on a number or less."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Literal

from rules.checks.rolls import Odds, Outcome, Stage, Throw
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.luck import LuckyDie
from rules.values import Value, value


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
