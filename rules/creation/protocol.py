"""What making a character looks like in any game: steps, budgets, problems and operations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from rules.character.state import Payment
from rules.expressions.dice import Dice
from rules.operations.inputs import Option
from rules.operations.operation import Operation, SheetChange
from rules.records import Changeable


class Draft(Changeable):
    """The builder's own record, which a game extends. The character itself is a `State`."""

    restarts: int = 0
    waivers: dict[str, str] = {}
    """The DM's reason, by the rule that is waived."""


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What a builder needs to know of the campaign, and of whoever is using it."""

    days: Sequence[str]
    """Every day of a year, as a birthday is written."""
    by_dm: bool = False


class Progress(Protocol):
    """Where one or more of a builder's operations have led."""

    @property
    def draft(self) -> Draft: ...

    @property
    def log(self) -> Sequence[SheetChange]: ...


@dataclass(frozen=True, slots=True)
class Budget:
    name: str
    amount: int
    of: int
    word: str = "left"


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Literal["illegal", "missing", "advice"]
    step: str
    text: str
    rule: str = ""
    """What a DM waives to let it stand."""
    about: str = ""
    """Tells apart the problems under one rule."""
    size: int = 1
    """An operation may make an illegal thing smaller, but never larger."""
    remedy: Option | None = None
    """An operation that helps."""

    @property
    def blocks(self) -> bool:
        return self.kind != "advice"


class Builder(Protocol):
    """One character in the making. A step's template is in `creation/<game>/` or `creation/`."""

    @property
    def steps(self) -> Mapping[str, str]:
        """Their names, by key and in order."""

    @property
    def budgets(self) -> Sequence[Budget]: ...

    @property
    def problems(self) -> Sequence[Problem]: ...

    @property
    def report(self) -> Mapping[str, str]:
        """How the character came about, for the DM who approves it."""

    @property
    def payments(self) -> dict[str, Payment]:
        """For `State.payments`. They add up to what the budgets say of the traits."""

    def page(self, step: str) -> Mapping[str, Any]:
        """What a step's template shows."""

    def operation(self, name: str) -> Operation[Progress]:
        """By `key` or `key:about`. Every game has `waive` and `restart`.

        Refuses one that is not on offer.
        """

    def generate(self, package: str, dice: Dice) -> Progress:
        """Make every choice for a legal character with this package, or with none."""
