"""Attacks, and the ways to answer one."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.checks.core import GameCore
from rules.checks.rolls import Actor, Attempt
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.values import Part


@dataclass(frozen=True, slots=True)
class Guard:
    name: str
    skills: tuple[str, ...]
    """Any helping skill, then the skill that is rolled. The defender must have the first."""


GUARD, DODGE = "guard", "dodge"
GUARDS = {
    DODGE: Guard("Dodge", ("dodge",)),
    "acrobatics": Guard("Dodge, with Acrobatics", ("acrobatics", "dodge")),
    "flight": Guard("Dodge, with Flight", ("flight", "dodge")),
    "shield": Guard("Shield", ("shield",)),
}


def guards_of(roller: Roller) -> dict[str, Guard]:
    return {key: g for key, g in GUARDS.items() if key == DODGE or roller.has(g.skills[0])}


class Strike(SkillTest):
    summary = "Against someone, the attack must beat the margin of their Dodge or Shield."

    def __init__(
        self, game: GameCore, actor: Actor, what: str, situation: Iterable[Part] = ()
    ) -> None:
        super().__init__(game, actor, what)
        self.situation = tuple(situation)

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        return self.situation

    def opposition(self, attempt: Attempt, opponent: Actor | None) -> list[Input]:
        """A switch for each defence, since the defender can still set any that are left off."""
        guards = guards_of(Roller(self.game, opponent)) if opponent else GUARDS
        others = (key for key in guards if key != DODGE)
        return [
            Input(f"{GUARD}_{key}", f"Defends with {GUARDS[key].name}", "switch") for key in others
        ]

    def resistance(self, answers: Answers) -> list[str]:
        chosen = (key for key in reversed(GUARDS) if answers.get(f"{GUARD}_{key}"))
        return [f"skill:{key}" for key in GUARDS[next(chosen, DODGE)].skills]

    def conclude(self, end: Ending) -> None:
        if end.theirs:
            end.headline = "Hit" if end.won else f"Stopped by {end.theirs.test.label}"


class Dodge(SkillTest):
    opposed = False
    helpers = ("acrobatics", "flight")


class Shield(SkillTest):
    opposed = False
