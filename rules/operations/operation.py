"""Something that a player or a DM does: in the builder, on a sheet or in a fight."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Generic, TypeVar

from rules.character.state import State
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input, accepted, with_defaults

Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Context:
    """What an operation's effect has to go on."""

    answers: Answers
    """One for each of its inputs, checked."""
    dice: Dice
    today: int = 0
    by_dm: bool = False
    target: str = ""
    """The id of the combatant at whom it is aimed."""


@dataclass(frozen=True, slots=True)
class SheetChange:
    """A line for the ledger, and the state that it leads to."""

    summary: str
    detail: str
    state: State


@dataclass(frozen=True, slots=True)
class Preview:
    """What to know before performing an operation."""

    terms: str = ""
    """Without any of a target's numbers."""
    chances: dict[str, Fraction] = field(default_factory=dict)
    """By what may happen, such as `to hit`. They depend on the target, as `against` does."""
    against: str = ""
    guesses: dict[str, Fraction] = field(default_factory=dict)
    """For someone who may not know the target's numbers: the first chance against usual ones."""
    dice: tuple[int, ...] = ()
    """The sides of the actor's dice, in order. All are thrown, whatever the target's numbers."""
    is_own: bool = False
    """Whether the chances owe nothing to the target's numbers, and so may be shown to anyone."""


@dataclass(frozen=True, slots=True)
class Operation(Generic[Result_co]):
    """It is made for one subject as that now stands, and its effect changes that subject.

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
    forecast: Callable[[Answers, str], Preview] | None = field(default=None, repr=False)
    """From the answers and the target. It raises a `Refusal` if it cannot be done like that."""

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

    # In a fight.
    needs_turn: bool = False
    """Whether a player must have the turn. A DM does anything at any time."""
    targeted: bool = False
    rolls: bool = False
    """Whether it throws dice of the actor's."""
    group: str = ""
    """Those of a group share one button."""
    prominent: bool = False
    """Offered at once: on their turn or, if it is the DM's, until it has been done."""
    pressing: bool = False
    """Offered at once whoever has the turn, as the answer to something that has just happened."""

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", self.label)

    def is_open_to(self, *, dm: bool) -> bool:
        return dm or not self.dm_only

    def preview(self, answers: Answers, target: str = "") -> Preview:
        """For a form as it stands, so the answers are not checked."""
        if self.obstacle:
            raise Refusal(self.obstacle)
        if not self.forecast:
            return Preview()
        return self.forecast(with_defaults(self.inputs, answers), target)

    def perform(
        self, answers: Answers, dice: Dice, *, today: int = 0, by_dm: bool = False, target: str = ""
    ) -> Result_co:
        """An input that is left out takes its default."""
        if not self.is_open_to(dm=by_dm):
            raise Refusal("Only a DM can do that.")
        if self.obstacle:
            raise Refusal(self.obstacle)
        return self.effect(Context(accepted(self.inputs, answers), dice, today, by_dm, target))


SheetOperation = Operation[SheetChange]
FightOperation = Operation[None]
"""A move. Its effect changes the `Scene` that it was made for."""
