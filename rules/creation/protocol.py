"""What making a character looks like in any game: steps, budgets, problems and moves.

A move is named `verb` or `verb:about`. Its `Prompt` says what it asks and costs, and carries it
out. A move refuses before it throws a die or not at all, because a refusal forgets the dice.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from rules.character.state import Payment, State
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input, Option, accepted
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


@dataclass(frozen=True, slots=True)
class Note:
    """A line for the ledger, and the state that it leads to."""

    summary: str
    detail: str
    state: State


class Work(Protocol):
    """Where one or more moves have led."""

    @property
    def draft(self) -> Draft: ...

    @property
    def log(self) -> Sequence[Note]: ...


W_co = TypeVar("W_co", bound=Work, covariant=True)


@dataclass(frozen=True, slots=True)
class Prompt(Generic[W_co]):
    title: str
    button: str
    step: str
    """The step that the move belongs to."""
    act: Callable[[Answers, Dice], W_co]
    asks: Sequence[Input] = ()
    intro: str = ""
    warning: str = ""
    """What cannot be taken back afterwards."""
    quote: str = ""
    """The prices shown. The move is not made if they have changed since."""
    quiet: bool = False
    """Made with one tap, and often. The page shows what it did, and no message does."""

    def make(self, answers: Answers, dice: Dice) -> W_co:
        """Make the move. A question that is left out takes its usual answer."""
        return self.act(accepted(self.asks, answers), dice)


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
    """A move may make an illegal thing smaller, but never larger."""
    remedy: Option | None = None
    """A move that helps."""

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

    def prompt(self, move: str) -> Prompt[Work]:
        """Every game has `waive` and `restart`. Refuses a move that cannot be made now."""

    def generate(self, package: str, dice: Dice) -> Work:
        """Make every move for a legal character with this package, or with none."""
