"""A builder for any game whose new characters buy skills from one budget."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rules.catalogue.packages import Package
from rules.character.state import Payment, State
from rules.creation import extras, person, review, skills
from rules.creation.build import Build, Draft
from rules.creation.moves import chosen_move
from rules.creation.pages import PAGES
from rules.creation.protocol import Budget, Circumstances, Problem, Prompt
from rules.errors import Refusal
from rules.expressions.creation_dice import one_of
from rules.expressions.dice import Dice

if TYPE_CHECKING:
    from rules.game import Game

Moves = dict[str, Callable[[Build, str], Prompt[Build]]]
OPENINGS: Moves = {
    "roll_stats": person.rolling,
    "type_stats": person.typing,
    "waive": review.waiving,
    "restart": review.restarting,
}
MOVES: Moves = OPENINGS | {
    "details": person.describing,
    "deed": person.doing,
    "enrol": extras.enrolling,
    "leave": extras.leaving,
    "take": extras.taking,
    "drop": extras.dropping,
    "set": skills.setting,
    "raise": skills.raising,
    "lower": skills.lowering,
    "fill": skills.filling,
}


class Builder:
    def __init__(
        self, game: "Game", draft: object, state: State, circumstances: Circumstances
    ) -> None:
        self.build = Build(game, circumstances, Draft.model_validate(draft), state)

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

    def prompt(self, move: str) -> Prompt[Build]:
        build = self.build
        first = f"Settle the {build.book.words.stats} first."
        return chosen_move(MOVES, MOVES if build.started else OPENINGS, build, move, first)

    def generate(self, package: str, dice: Dice) -> Build:
        build = person.throw_stats(self.build, dice)
        for key in [deed.key for deed in person.open_deeds(build)]:
            if build.game.faults(build.state):
                # A deed that has no usual answers is left to the DM.
                with suppress(Refusal):
                    build = person.doing(build, key).make({}, dice)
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
    prompt = extras.enrolling(build, key)
    subjects = {
        ask.key: one_of(ask.options, dice).value if ask.options else "Common" for ask in prompt.asks
    }
    return prompt.make(subjects, dice)
