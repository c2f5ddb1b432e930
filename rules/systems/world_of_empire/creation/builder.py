"""World of Empire's builder, as Tenday sees it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from rules.character.state import Payment, State
from rules.creation.operations import chosen_operation
from rules.creation.protocol import Budget, Circumstances, Problem
from rules.expressions.dice import Dice
from rules.game import Game
from rules.operations.operation import Operation
from rules.systems.world_of_empire.creation import (
    admission,
    attribute_operations,
    filling,
    generator,
    origins,
    oversight,
    packages,
    random_attributes,
    skill_operations,
    stats,
    to_do,
)
from rules.systems.world_of_empire.creation.attribute_points import account, payments
from rules.systems.world_of_empire.creation.build import Build
from rules.systems.world_of_empire.creation.draft import WoeDraft
from rules.systems.world_of_empire.creation.pages import PAGES

Operations = dict[str, Callable[[Build, str], Operation[Build]]]
OPENINGS: Operations = {
    "roll_stats": stats.rolling,
    "type_stats": stats.typing,
    "waive": oversight.waiving,
    "restart": oversight.restarting,
}
"""The moves that need no stats."""
OPERATIONS: Operations = OPENINGS | {
    "swap": stats.swapping,
    "arrange": stats.arranging,
    "reroll": stats.rerolling,
    "origins": origins.choosing,
    "take": attribute_operations.taking,
    "change": attribute_operations.changing,
    "drop": attribute_operations.dropping,
    "raise": random_attributes.raising,
    "apply": admission.applying,
    "give_up": admission.giving_up,
    "enrol": packages.enrolling,
    "leave": packages.leaving,
    "extras": packages.adding_extras,
    "learn": skill_operations.learning,
    "roll": skill_operations.rolling,
    "tutor": skill_operations.tutoring,
    "take_back": skill_operations.taking_back,
    "bank": skill_operations.banking,
    "qualify": skill_operations.qualifying,
    "fill": filling.filling,
}


class WoeBuilder:
    steps = {key: key.capitalize() for key in PAGES}

    def __init__(
        self, system: Game, draft: object, state: State, circumstances: Circumstances
    ) -> None:
        self.build = Build(system, circumstances, WoeDraft.model_validate(draft), state)

    @property
    def budgets(self) -> list[Budget]:
        build = self.build
        if not build.started:
            return []
        points = account(build)
        return [
            Budget("Attribute points", points.left, points.pool + points.gained),
            Budget("Negatives", points.gained, points.allowance, "taken"),
            Budget("Skill points", build.points_left, build.skill_budget.total),
            Budget("Skills", len(build.counted), build.fewest_skills, "learned"),
        ]

    @cached_property
    def problems(self) -> list[Problem]:
        return to_do.problems(self.build)

    @property
    def report(self) -> dict[str, str]:
        return oversight.report(self.build)

    @property
    def payments(self) -> dict[str, Payment]:
        return payments(self.build)

    def page(self, step: str) -> Mapping[str, Any]:
        ready = self.build.started or step == "stats"
        return {"build": self.build, **(PAGES[step](self.build) if ready else {})}

    def operation(self, name: str) -> Operation[Build]:
        open_now = OPERATIONS if self.build.started else OPENINGS
        return chosen_operation(OPERATIONS, open_now, self.build, name, "Roll your stats first.")

    def generate(self, package: str, dice: Dice) -> Build:
        return generator.generate(self.build, package, dice)
