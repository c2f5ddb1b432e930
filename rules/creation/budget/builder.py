"""The budget builder: its operations, what it finds wrong, and a character made by the dice."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial

from rules.catalogue.packages import Package
from rules.character.state import Payment, State
from rules.creation.budget import extras, person, skills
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
from rules.operations.inputs import Option
from rules.sheet.lines import GameSheets

RULES = {
    "budget": "The budget of points",
    "cap": "The highest level for a new character",
    "minimums": "What a package asks for",
    "game": "The game’s other rules",
}
OPERATIONS: Operations[BudgetBuild] = {
    "roll_stats": person.rolling,
    "type_stats": person.typing,
    "waive": partial(waiving, rules=RULES),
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


def _all_problems(build: BudgetBuild) -> Iterator[Problem]:
    book, points = build.book, build.book.words.points
    if not build.started:
        yield Problem("missing", "stats", f"Settle the {book.words.stats}.")
        return
    for fault in build.game.faults(build.state):
        yield Problem("missing", "background", fault.text, "game")
    for key in build.draft.packages:
        if short := extras.unmet(build, book.packages[key]):
            yield Problem("illegal", "extras", short, "minimums")
    for id_ in build.draft.levels:
        ref = book.skill_ref(id_, build.state.skills)
        if skills.level_of(build, ref) > skills.highest(build):
            text = f"{ref.name} is above {book.words.a_level(skills.highest(build))}."
            yield Problem("illegal", "skills", text, "cap")
    if (left := build.points_left) < 0:
        yield Problem("illegal", "skills", f"You have spent {-left} more than you have.", "budget")
    elif left:
        remedy = Option("fill", "Choose for me")
        if build.state.skills:
            yield Problem("advice", "skills", f"Unspent {points} are lost: {left}.", remedy=remedy)
        else:
            yield Problem("missing", "skills", f"Spend your {points}.", "budget", remedy=remedy)


def problems(build: BudgetBuild) -> list[Problem]:
    return [problem for problem in _all_problems(build) if not build.waives(problem.rule)]


def _origin_of_stats(build: BudgetBuild) -> str:
    if build.draft.thrown:
        return "Rolled here"
    is_usual = not person.thrown_stats(build) and build.state.stats == build.game.average().stats
    return "The usual ones" if is_usual else "Typed in"


def report(build: BudgetBuild) -> dict[str, str]:
    draft, book = build.draft, build.book
    lines = {
        book.words.stats.capitalize(): _origin_of_stats(build),
        "Restarts": str(draft.restarts or "None"),
        "Spent": f"{build.budget - build.points_left} of {build.budget} {book.words.points}",
        "Packages": "; ".join(book.packages[key].name for key in draft.packages),
    }
    waived = {f"Waived: {RULES[rule]}": reason for rule, reason in draft.waivers.items()}
    return {label: text for label, text in (lines | waived).items() if text and build.started}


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
        return problems(self.build)

    @property
    def report(self) -> dict[str, str]:
        return report(self.build)

    @property
    def payments(self) -> dict[str, Payment]:
        return extras.payments(self.build)

    def generate(self, package: str, dice: Dice) -> BudgetBuild:
        build = person.throw_stats(self.build, dice)
        for key in [operation.key for operation in person.open_operations(build)]:
            if build.game.faults(build.state):
                # An operation whose default answers are refused is left for the DM.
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
