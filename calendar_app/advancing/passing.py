"""What lives through the days. The clock knows only this protocol; a higher app registers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from calendar_app.arithmetic import WorldDate
from campaign.models import Action, Campaign
from rules.dice import Dice
from rules.downtime import Place


@dataclass(frozen=True, slots=True)
class Sight:
    """Something that lies ahead."""

    day: int
    title: str
    note: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Prospect:
    sights: list[Sight]
    idle: list[str]
    """The names of those who have no plan."""


class Party(Protocol):
    def place(self, campaign: Campaign) -> Place:
        """Where the last advance was spent."""

    def prospect(self, campaign: Campaign, dates: Sequence[WorldDate], place: Place) -> Prospect:
        """What these days are known to hold, for a DM's eyes."""

    def live(self, act: Action, dates: Sequence[WorldDate], place: Place, dice: Dice) -> int:
        """Live through the days, or the first few of them, and say how many."""

    def has_stopped(self, act: Action) -> bool:
        """Whether an advance has left something to decide. The DM's home page says what."""

    def take_back(self, act: Action, advanced: Action) -> None:
        """Undo what `live` did in the action `advanced`, or raise a `Refusal`."""


_registered: list[Party] = []


def register(party: Party) -> None:
    _registered[:] = [party]


def party() -> Party:
    return _registered[0]
