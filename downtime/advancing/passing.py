"""What lives through the days. The clock knows only this protocol; a higher app registers it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from calendar_app.arithmetic import Calendar, WorldDate
from campaign.models import Action, Campaign, Member
from rules.downtime.plans import Place
from rules.errors import Refusal
from rules.expressions.dice import Dice


@dataclass(frozen=True, slots=True)
class Sight:
    """Something that lies ahead."""

    day: int
    title: str
    note: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Peril:
    """Something so grave that the days do not pass until the DM has accepted it."""

    who: int
    name: str
    warning: str
    url: str


class Perilous(Refusal):
    """Carries all the perils of an advance, if any of them has not been accepted."""

    def __init__(self, perils: list[Peril]) -> None:
        super().__init__(" ".join(peril.warning for peril in perils))
        self.perils = perils


@dataclass(frozen=True, slots=True)
class Prospect:
    sights: list[Sight]
    idle: list[str]
    """The names of those who have no plan."""
    perils: list[Peril]


@dataclass(frozen=True, slots=True)
class LaterChange:
    """A change to a sheet that depends on something that is to be undone."""

    id: int
    who: str
    title: str
    lines: list[str]
    url: str


@dataclass(frozen=True, slots=True)
class Reversal:
    """What undoing an advance would do besides."""

    later: list[LaterChange]
    warnings: list[str]


class Party(Protocol):
    def place(self, campaign: Campaign) -> Place:
        """Where the last advance was spent."""

    def prospect(self, campaign: Campaign, dates: Sequence[WorldDate], place: Place) -> Prospect:
        """What these days are known to hold, for a DM's eyes."""

    def live(
        self,
        act: Action,
        dates: Sequence[WorldDate],
        place: Place,
        dice: Dice,
        accepted: Collection[int],
    ) -> int:
        """Live through the days, or the first few of them, and say how many.

        Raises `Perilous` if they hold a peril for someone who is not among the `accepted`.
        """

    def has_stopped(self, act: Action) -> bool:
        """Whether an advance has left something to decide. The DM's home page says what."""

    def reversal(self, advanced: Action) -> Reversal: ...

    def take_back(self, act: Action, advanced: Action, also: Collection[int]) -> None:
        """Undo what `live` did in the action `advanced`. The date has gone back already.

        Raises a `Refusal` if a later change that depends on it is not among `also`.
        """

    def left_behind(self, act: Action) -> list[str]:
        """A sentence for each character that an undo could not take back."""

    def warnings(self, member: Member, calendar: Calendar) -> list[str]:
        """What another calendar would change on the sheets, as sentences for the DM."""

    def change_calendar(self, act: Action, calendar: Calendar) -> None:
        """Make those changes, just before the campaign takes it."""


_registered: list[Party] = []


def register(party: Party) -> None:
    _registered[:] = [party]


def party() -> Party:
    return _registered[0]
