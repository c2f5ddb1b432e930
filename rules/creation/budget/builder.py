"""The budget builder's operations and steps, and a character made by the dice."""

from contextlib import suppress
from functools import cached_property, partial

from rules.catalogue.packages import Package
from rules.character.state import Payment, State
from rules.creation.budget import extras, person, review, skills
from rules.creation.budget.build import BudgetBuild, BudgetDraft
from rules.creation.budget.pages import PAGES
from rules.creation.builder import (
    Budget,
    Builder,
    Circumstances,
    Operations,
    Problem,
    restarting,
    waiving,
)
from rules.errors import Refusal
from rules.expressions.creation_dice import one_of
from rules.expressions.dice import Dice
from rules.sheet.lines import GameSheets

OPERATIONS: Operations[BudgetBuild] = {
    "roll_stats": person.rolling,
    "type_stats": person.typing,
    "waive": partial(waiving, rules=review.RULES),
    "restart": partial(restarting, if_not_started="Nothing has been chosen yet."),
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


class BudgetBuilder(Builder):
    operations, pages = OPERATIONS, PAGES
    build: BudgetBuild

    def __init__(
        self, game: GameSheets, draft: object, state: State, circumstances: Circumstances
    ) -> None:
        self.build = BudgetBuild(game, circumstances, BudgetDraft.model_validate(draft), state)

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

    def generate(self, package: str, dice: Dice) -> BudgetBuild:
        build = person.throw_stats(self.build, dice)
        for key in [operation.key for operation in person.open_operations(build)]:
            if build.game.faults(build.state):
                # One that has no usual answers is left to the DM.
                with suppress(Refusal):
                    build = person.from_sheet(build, key).perform({}, dice)
        if package:
            build = _enrolled(build, package, dice)
        return skills.fill(build, dice)


def _qualified(build: BudgetBuild, package: Package) -> BudgetBuild:
    stats = build.state.stats
    raised = {key: low for key, low in package.minimums.items() if stats.get(key, low) < low}
    if not raised:
        return build
    return build.then(build.state.but(stats=stats | raised), f"Raised to suit {package.name}")


def _enrolled(build: BudgetBuild, key: str, dice: Dice) -> BudgetBuild:
    if key in build.book.packages:
        build = _qualified(build, build.book.packages[key])
    operation = extras.enrolling(build, key)
    subjects = {
        question.key: one_of(question.options, dice).value if question.options else "Common"
        for question in operation.inputs
    }
    return operation.perform(subjects, dice)
