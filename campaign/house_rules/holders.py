"""Those who live under a campaign's rules. This app cannot import them, so they register."""

from dataclasses import dataclass, field
from typing import Protocol

from campaign.models import Campaign
from rules.house_rules.moves import Move
from rules.system import GameSystem


@dataclass(frozen=True, slots=True)
class Moved:
    """What new rules would do to one character."""

    name: str
    moves: list[Move]
    faults: list[str] = field(default_factory=list)
    """Rules that the sheet would newly break."""


class Holders(Protocol):
    def moved(self, campaign: Campaign, system: GameSystem) -> list[Moved]:
        """Whose numbers would move. Refuses rules that something stored could not stand."""


registered: list[Holders] = []


def moved(campaign: Campaign, system: GameSystem) -> list[Moved]:
    return [one for holders in registered for one in holders.moved(campaign, system)]
