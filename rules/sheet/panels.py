"""The parts of a sheet that only some games have, and what can be done from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.checks.rolls import Button
from rules.creation.protocol import Note
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input, accepted
from rules.values import Value, unsigned

LONGEST_FIGURE = 8
LINES_IN_A_SUMMARY = 2


@dataclass(frozen=True, slots=True)
class Doing:
    """The circumstances in which a deed is done."""

    answers: Answers
    dice: Dice
    today: int = 0
    by_dm: bool = False


@dataclass(frozen=True, slots=True)
class Deed:
    """A change to a sheet that is no test of skill: joining a guild, taking damage, sleeping.

    It refuses before it throws a die or not at all, because a refusal forgets the dice.
    """

    key: str
    """Unique on its sheet, and without a slash."""
    label: str
    """A word or two for its button. The first of a list are the last to be folded into a menu."""
    title: str
    act: Callable[[Doing], Note] = field(repr=False)
    asks: Sequence[Input] = ()
    intro: str = ""
    button: str = "Save"
    warning: str = ""
    quote: str = ""
    """The prices shown. It is not done if they have changed since."""
    dm_only: bool = False
    at_creation: bool = False
    """Offered in the builder too."""
    free_at_creation: bool = False
    """Open to its player in the builder, though `dm_only` in play."""

    def do(self, doing: Doing) -> Note:
        """A question that is left out takes its usual answer."""
        given = accepted(self.asks, doing.answers)
        return self.act(Doing(given, doing.dice, doing.today, doing.by_dm))


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    shown: str = ""
    note: str = ""
    value: Value | None = None
    """What `shown` is made of."""
    gauge: tuple[int, int] | None = None
    """How much of how much, drawn as a bar."""
    day: int | None = None
    """A date with which the note ends."""
    alarming: bool = False
    rolls: Sequence[Button] = ()
    deeds: Sequence[Deed] = ()
    drains: bool = False
    """Its gauge starts full and is used up, so paper has boxes for what is left: hit points."""
    about: int | None = None
    """In a party's panel, the `Contestant.id` of the one to whose sheet it leads."""

    def dated(self, date: Callable[[int], object] | None) -> str:
        """The note with its date, or without a calendar with the day's number."""
        if self.day is None:
            return self.note
        return f"{self.note} {date(self.day) if date else f'day {self.day}'}".strip()

    @property
    def written(self) -> str:
        """What is shown: without any words for it, the gauge or the value in figures."""
        if self.shown:
            return self.shown
        if self.gauge:
            return " of ".join(map(unsigned, self.gauge))
        return unsigned(self.value.total) if self.value else ""

    @property
    def is_figure(self) -> bool:
        """Whether it is a number, to be set large, and not a phrase."""
        return len(self.written) <= LONGEST_FIGURE and any(map(str.isdigit, self.written))


@dataclass(frozen=True, slots=True)
class Panel:
    key: str
    title: str
    lines: Sequence[Line] = ()
    empty: str = ""
    """What to say while it has no lines."""
    rolls: Sequence[Button] = ()
    deeds: Sequence[Deed] = ()
    leads: bool = False
    """Comes before the skills, and is summed up on the DM's screen: hit points, say."""

    @property
    def summary(self) -> list[Line]:
        """What the DM keeps an eye on: alarms and, if it leads, its gauges or else first lines."""
        first = [line for line in self.lines[:LINES_IN_A_SUMMARY] if line.written]
        watched = [line for line in self.lines if line.gauge] or first
        return [line for line in self.lines if line.alarming or (self.leads and line in watched)]

    @property
    def all_deeds(self) -> list[Deed]:
        return [*self.deeds, *(deed for line in self.lines for deed in line.deeds)]
