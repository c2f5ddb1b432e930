"""A character in the making, and what has been paid for each part of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from rules.catalogue.rulebook import Rulebook
from rules.character.figures import Figures
from rules.character.state import State
from rules.creation.protocol import Circumstances, Draft
from rules.errors import Refusal
from rules.operations.operation import SheetChange
from rules.records import Changeable
from rules.sheet.lines import GameSheets

T = TypeVar("T")


class Enrolment(Changeable):
    paid: int
    levels: dict[str, int]
    """What the package gave, by the id of each skill."""


class BudgetDraft(Draft):
    """Prices stay as they were paid, so taking something back returns what it cost."""

    thrown: bool = False
    levels: dict[str, tuple[int, ...]] = {}
    """The price of each level that was bought, by the id of its skill."""
    traits: dict[str, int] = {}
    packages: dict[str, Enrolment] = {}


@dataclass(frozen=True)
class Build:
    game: GameSheets
    circumstances: Circumstances
    draft: BudgetDraft
    state: State
    log: tuple[SheetChange, ...] = ()

    def then(self, state: State, summary: str, detail: str = "", **changes: Any) -> Self:
        """This build after one more change, which gets a line in the ledger."""
        log = (*self.log, SheetChange(summary, detail, state))
        return replace(self, state=state, draft=self.draft.but(**changes), log=log)

    @property
    def book(self) -> Rulebook:
        return self.game.rulebook

    @cached_property
    def figures(self) -> Figures:
        return self.game.figures(self.state)

    @property
    def started(self) -> bool:
        return bool(self.state.stats)

    def waives(self, rule: str) -> bool:
        return rule in self.draft.waivers

    @property
    def budget(self) -> int:
        return self.book.number("starting_points")

    @property
    def points_left(self) -> int:
        draft = self.draft
        on_skills = sum(map(sum, draft.levels.values()))
        on_packages = sum(enrolment.paid for enrolment in draft.packages.values())
        return self.budget - on_skills - on_packages - sum(draft.traits.values())

    def require_points(self, price: int, field: str | None = None) -> None:
        if price > max(0, self.points_left) and not self.waives("budget"):
            points = self.book.words.points
            raise Refusal(f"That takes {price} {points}, of {self.points_left} left.", field=field)


def without(entries: dict[str, T], key: str) -> dict[str, T]:
    return {other: entry for other, entry in entries.items() if other != key}
