"""Those who live under a campaign's rules. This app cannot import them, so they register."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from campaign.models import Campaign
from rules.game import Game
from rules.sheet.differences import Move


@dataclass(frozen=True, slots=True)
class Moved:
    """What new rules would do to one character."""

    name: str
    moves: list[Move]
    faults: list[str] = field(default_factory=list)
    """Rules that the sheet would newly break, and what would stop."""


class Holders(Protocol):
    def require_fit(self, campaign: Campaign, system: Game) -> None:
        """Refuse rules that take away what something stored has used."""

    def moved(self, campaign: Campaign, system: Game) -> Iterable[Moved]: ...


_registered: list[Holders] = []


def register(holders: Holders) -> None:
    _registered.append(holders)


def require_fit(campaign: Campaign, system: Game) -> None:
    for holders in _registered:
        holders.require_fit(campaign, system)


def moved(campaign: Campaign, system: Game) -> list[Moved]:
    return [one for holders in _registered for one in holders.moved(campaign, system)]
