"""A builder for any game whose new characters buy skills from one budget."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from rules.catalogue.packages import Package
from rules.character.state import Payment, State
from rules.creation import extras, person, review, skills
from rules.creation.build import BudgetDraft, Build
from rules.creation.operations import chosen_operation
from rules.creation.pages import PAGES
from rules.creation.protocol import Budget, Circumstances, Problem
from rules.errors import Refusal
from rules.expressions.creation_dice import one_of
from rules.expressions.dice import Dice
from rules.operations.operation import Operation
from rules.sheet.lines import GameSheets

Operations = dict[str, Callable[[Build, str], Operation[Build]]]
OPENINGS: Operations = {
    "roll_stats": person.rolling,
    "type_stats": person.typing,
    "waive": review.waiving,
    "restart": review.restarting,
}
OPERATIONS: Operations = OPENINGS | {
    "details": person.describing,
    "deed": person.from_sheet,
    "enrol": extras.enrolling,
    "leave": extras.leaving,
    "take": extras.taking,
    "drop": extras.dropping,
    "set": skills.setting,
    "raise": skills.raising,
    "lower": skills.lowering,
    "fill": skills.filling,
}


class BudgetBuilder:
    def __init__(
        self, game: GameSheets, draft: object, state: State, circumstances: Circumstances
    ) -> None:
        self.build = Build(game, circumstances, BudgetDraft.model_validate(draft), state)

    @property
    def steps(self) -> dict[str, str]:
        book = self.build.book
        steps = {"stats": book.words.stats.capitalize(), "background": "Background"}
        if book.packages or book.traits:
            steps["extras"] = book.words.traits.capitalize() if book.traits else "Packages"
        return steps | {"skills": "Skills"}

    @property
    def budgets(self) -> list[Budget]:
        build, points = self.build, self.build.book.words.points
        name = points[0].upper() + points[1:]
        return [Budget(name, build.points_left, build.budget)] if build.started else []

    @cached_property
    def problems(self) -> list[Problem]:
        return review.problems(self.build)

    @property
    def report(self) -> dict[str, str]:
        return review.report(self.build)

    @property
    def payments(self) -> dict[str, Payment]:
        return extras.payments(self.build)

    def page(self, step: str) -> Mapping[str, Any]:
        shown = PAGES[step](self.build) if self.build.started or step == "stats" else {}
        return shown | {"build": self.build}

    def operation(self, name: str) -> Operation[Build]:
        build = self.build
        first = f"Settle the {build.book.words.stats} first."
        return chosen_operation(
            OPERATIONS, OPERATIONS if build.started else OPENINGS, build, name, first
        )

    def generate(self, package: str, dice: Dice) -> Build:
        build = person.throw_stats(self.build, dice)
        for key in [operation.key for operation in person.open_operations(build)]:
            if build.game.faults(build.state):
                # One that has no usual answers is left to the DM.
                with suppress(Refusal):
                    build = person.from_sheet(build, key).perform({}, dice)
        if package:
            build = _enrolled(build, package, dice)
        return skills.fill(build, dice)


def _qualified(build: Build, package: Package) -> Build:
    stats = build.state.stats
    raised = {key: low for key, low in package.minimums.items() if stats.get(key, low) < low}
    if not raised:
        return build
    return build.then(build.state.but(stats=stats | raised), f"Raised to suit {package.name}")


def _enrolled(build: Build, key: str, dice: Dice) -> Build:
    if key in build.book.packages:
        build = _qualified(build, build.book.packages[key])
    operation = extras.enrolling(build, key)
    subjects = {
        question.key: one_of(question.options, dice).value if question.options else "Common"
        for question in operation.inputs
    }
    return operation.perform(subjects, dice)
