"""A character in the making, and what has been paid for each part of it."""

from dataclasses import dataclass
from typing import TypeVar

from rules.creation.builder import Build, Draft
from rules.errors import Refusal
from rules.records import Changeable

T = TypeVar("T")


class BudgetEnrolment(Changeable):
    paid: int
    levels: dict[str, int]
    """What the package gave, by the id of each skill."""


class BudgetDraft(Draft):
    """Prices stay as they were paid, so taking something back returns what it cost."""

    thrown: bool = False
    levels: dict[str, tuple[int, ...]] = {}
    """The price of each level that was bought, by the id of its skill."""
    traits: dict[str, int] = {}
    packages: dict[str, BudgetEnrolment] = {}


@dataclass(frozen=True)
class BudgetBuild(Build):
    draft: BudgetDraft

    @property
    def started(self) -> bool:
        return bool(self.state.stats)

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
