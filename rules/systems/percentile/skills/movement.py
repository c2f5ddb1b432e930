"""Getting about: on a wall, through the air, on a mount, in the water and by the stars."""

from collections.abc import Iterable

from rules.catalogue.rulebook import Rulebook
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import ATTEMPT, SkillTest
from rules.systems.percentile.rolling.terms import (
    NEITHER,
    ForTheResult,
    OneOf,
    Switches,
    TypedNumber,
)
from rules.systems.percentile.skills.amounts import changed_by, length
from rules.values import Part, Value

STRETCH = 10
"""The feet climbed, or fallen, between one test and the next."""
STARTS = {"running": "Running", "standing": "Standing"}


def _feet_fallen(answers: Answers) -> int:
    """Every further try is an attempt to stop the fall that the first began."""
    return STRETCH * int(answers.get(ATTEMPT, 1) - 1 + answers["falling"])


class Climb(SkillTest):
    opposed = False
    terms = (
        OneOf("slope", "Slope", "climb_slopes", help="Under 20° needs no test."),
        Switches("climb_surfaces"),
        ForTheResult(Input("falling", "Already falling (half the skill)", "switch")),
    )

    def base(self, answers: Answers) -> Value:
        chance = super().base(answers)
        skill = max(0, chance.parts[0].amount)
        lost = skill - skill // 2 if _feet_fallen(answers) else 0
        return chance.plus(Part("Falling", -lost, "half the skill"))

    def conclude(self, end: Ending) -> None:
        fallen = _feet_fallen(end.answers)
        if end.won:
            end.headline = f"Stopped after {fallen} feet" if fallen else f"{STRETCH} feet climbed"
            return
        end.headline = "Still falling" if fallen else "Falling"
        end.say("If the ground comes first, the DM gives the damage.")
        end.retry = f"Try to stop after {fallen + STRETCH} feet"


class Jump(SkillTest):
    opposed = False
    terms = (ForTheResult(Input.choice("start", "Jump", STARTS, "running")),)

    def _reach(self, end: Ending, way: str) -> str:
        divisor = self.book.charts["jump_divisors"].row(f"{end.answers['start']}_{way}").number
        return length(end.margin * 12 // max(1, divisor))

    def conclude(self, end: Ending) -> None:
        if end.won:
            end.headline = f"{self._reach(end, 'distance')} far, {self._reach(end, 'height')} high"
            end.say("That is the most: a shorter jump is the jumper’s choice.")


class Haste(Switches):
    """Full speed on good going is the plain test, so haste costs only where the going is bad."""

    def parts(self, book: Rulebook, answers: Answers) -> Iterable[Part]:
        return () if answers["terrain"] == NEITHER else super().parts(book, answers)


class Ride(SkillTest):
    terms = (
        OneOf("terrain", "Going", "ride_terrain", neither="Good, at full speed"),
        Haste("ride_pace"),
    )


class Swim(SkillTest):
    terms = (
        TypedNumber("water", "Water conditions"),
        ForTheResult(
            Input("rate", "Movement in water", "number", 0, "To work out the new rate", low=0)
        ),
    )

    def conclude(self, end: Ending) -> None:
        if end.own.passed:
            rate = end.answers["rate"]
            new = f": {changed_by(rate, end.margin)} in place of {rate}" if rate else ""
            end.say(f"{end.margin}% faster for one turn{new}.")


class Sailing(SkillTest):
    terms = (TypedNumber("weather", "Weather"),)


class Navigation(SkillTest):
    opposed = False
    terms = (Switches("navigation_aids"),)

    def conclude(self, end: Ending) -> None:
        end.headline = "Position known" if end.won else "Position unknown"
