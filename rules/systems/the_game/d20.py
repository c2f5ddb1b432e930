"""The game's one kind of roll: a d20 at or under a score."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction

from rules.character.figures import Figures
from rules.checks.plain import Rolled
from rules.checks.rolls import Odds, Outcome
from rules.checks.under import Result, Test
from rules.expressions.dice import Dice
from rules.values import Part, Value, unsigned

SIDES = 20
RESISTANCES = ("poison", "surprise", "forgetting", "influence", "coercion", "intimidation")
"""Each is the stat `resist_KIND`."""

Sequel = Callable[[Outcome, Result], Outcome]
"""Adds consequences to a roll's outcome."""


@dataclass(frozen=True, slots=True)
class D20:
    """A `Check`. No face succeeds or fails by itself, so only a failure can be a fumble.

    Away from a form, `throw` gives the bare `Result`.
    """

    test: Test
    fumble_range: int = 0
    """How many of the highest faces turn a failure into a fumble."""
    special_by: int | None = None
    """The margin of a Special Success, which only a skill check has."""
    sequel: Sequel | None = None

    @property
    def rating(self) -> Value:
        return self.test.target

    @property
    def terms(self) -> str:
        score = self.rating.total
        terms = f"d{SIDES}, at or under {unsigned(score)}"
        if self.special_by is not None and score > self.special_by:
            return f"{terms}; a Special Success at or under {score - self.special_by}"
        return terms

    def is_fumble(self, result: Result) -> bool:
        return not result.passed and result.face > SIDES - self.fumble_range

    def is_special(self, result: Result) -> bool:
        return result.passed and self.special_by is not None and result.margin >= self.special_by

    def odds(self) -> Odds:
        return Odds(self.test.chance, Fraction(sum(map(self.is_fumble, self.test.results)), SIDES))

    def throw(self, dice: Dice) -> Result:
        return self.test.roll(dice)

    def outcome(self, result: Result) -> Outcome:
        fumbled = self.is_fumble(result)
        remark = "Fumble" if fumbled else "Special Success" if self.is_special(result) else ""
        outcome = Outcome(
            title=self.test.label,
            result="success" if result.passed else "fumble" if fumbled else "failure",
            headline=remark or result.verdict,
            stages=(result.stage,),
        )
        return self.sequel(outcome, result) if self.sequel else outcome

    def roll(self, dice: Dice) -> Outcome:
        return self.outcome(self.throw(dice))


def fumble_range(figures: Figures) -> int:
    penalties = figures.state.count("activity_penalties")
    return figures.rulebook.number("fumble_range", activity_penalties=penalties)


def skill_check(
    figures: Figures,
    who: str,
    skill_id: str,
    *modifiers: Part,
    situations: Collection[str] = (),
) -> D20:
    rolled = Rolled(figures, f"skill:{skill_id}")
    test = Test(who, rolled.name, rolled.rating(situations).plus(*modifiers), SIDES)
    return D20(test, fumble_range(figures), figures.rulebook.number("special_success"))


def resistance_check(
    figures: Figures,
    who: str,
    kind: str,
    *modifiers: Part,
    situations: Collection[str] = (),
) -> D20:
    """`kind` is one of `RESISTANCES`. Conditions on all rolls are counted already."""
    rolled = Rolled(figures, f"stat:resist_{kind}")
    test = Test(who, rolled.name, rolled.rating(situations).plus(*modifiers), SIDES)
    return D20(test, fumble_range(figures))
