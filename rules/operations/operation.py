"""Something that a player or a DM does: in the builder, on a sheet or in a fight."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

from rules.character.state import State
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input, accepted

Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Context:
    """What an operation's effect has to go on."""

    answers: Answers
    """One for each of its inputs, checked."""
    dice: Dice
    today: int = 0
    by_dm: bool = False


@dataclass(frozen=True, slots=True)
class SheetChange:
    """A line for the ledger, and the state that it leads to."""

    summary: str
    detail: str
    state: State


@dataclass(frozen=True, slots=True)
class Operation(Generic[Result_co]):
    """It is made for one subject as that now stands, and its effect gives the changed subject.

    An effect refuses before it throws a die or not at all, because a refusal forgets the dice.
    """

    key: str
    """Its name in an address, so without a slash."""
    label: str
    """On the button that opens it."""
    effect: Callable[[Context], Result_co] = field(repr=False)
    inputs: Sequence[Input] = ()
    _: KW_ONLY

    title: str = ""
    """Of its form, if not the label."""
    intro: str = ""
    warning: str = ""
    """What cannot be taken back afterwards."""
    button: str = "Save"
    price: int = 0
    """The points that its effect spends, for its form to show."""
    quote: str = ""
    """The prices shown. It is not done if they have changed since."""
    obstacle: str = ""
    """Why it cannot be done now, if it cannot."""
    dm_only: bool = False

    # In the builder.
    step: str = ""
    """The step to go back to afterwards."""
    quiet: bool = False
    """Done with one tap, and often. The page shows what it did, and no message does."""

    # On a sheet.
    at_creation: bool = False
    """Offered in the builder too."""
    free_at_creation: bool = False
    """Open to its player in the builder, though `dm_only` in play."""
    is_decision: bool = False
    """A choice that the rules have left open. It stands out until made, and counts as spending."""

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", self.label)

    def is_open_to(self, *, dm: bool) -> bool:
        return dm or not self.dm_only

    def require_possible(self, *, by_dm: bool) -> None:
        if not self.is_open_to(dm=by_dm):
            raise Refusal("Only a DM can do that.")
        if self.obstacle:
            raise Refusal(self.obstacle)

    def perform(
        self, answers: Answers, dice: Dice, *, today: int = 0, by_dm: bool = False
    ) -> Result_co:
        """An input that is left out takes its default."""
        self.require_possible(by_dm=by_dm)
        return self.effect(Context(accepted(self.inputs, answers), dice, today, by_dm))


SheetOperation = Operation[SheetChange]
