"""What happened on a day. The apps above the calendar each register what they know of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.models import Member

LONGEST_PASSAGE = 100


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    template: str
    """Draws `rows`."""
    found: Sequence[object]
    """Newest first. One more than `LONGEST_PASSAGE` is enough to show that there are others."""

    @property
    def rows(self) -> Sequence[object]:
        return self.found[:LONGEST_PASSAGE]

    @property
    def is_cut_short(self) -> bool:
        return len(self.found) > LONGEST_PASSAGE


Chronicler = Callable[[Member, int], Passage]
_chroniclers: list[Chronicler] = []


def chronicler(tell: Chronicler) -> Chronicler:
    """Register a function that tells a member what they may know of a day."""
    _chroniclers.append(tell)
    return tell


def of_day(member: Member, day: int) -> list[Passage]:
    return [passage for tell in _chroniclers if (passage := tell(member, day)).found]
