"""A fight's log. Each number is tagged with whose it is, so that it can be withheld."""

from collections.abc import Collection
from typing import Literal

from rules.checks.rolls import Throw
from rules.records import Changeable


class AccountDetail(Changeable):
    """Words or dice, for those who may read the numbers of everyone in `whose`."""

    whose: tuple[str, ...]
    text: str = ""
    throw: Throw | None = None


class AccountEntry(Changeable):
    text: str
    """Like `verdict`, it must contain no combatant's numbers."""
    about: tuple[str, ...] = ()
    verdict: str = ""
    result: Literal["", "success", "failure", "fumble"] = ""
    details: tuple[AccountDetail, ...] = ()
    private: bool = False
    """Whether even `text` needs permission to read the sheets of everyone in `about`."""
    secret: bool = False
    """Only DMs ever see it, because it happened out of the players' sight."""
    with_roll: bool = False
    """Whether it refers to a roll in the campaign's log, which has an audience of its own."""
    round: int = 0

    def as_read_by(self, readable: Collection[str]) -> "AccountEntry | None":
        """What is left for someone who may read the numbers of only these combatants."""
        if self.private and not set(self.about) <= set(readable):
            return None
        return self.but(details=tuple(d for d in self.details if set(d.whose) <= set(readable)))

    @property
    def notes(self) -> list[str]:
        return [detail.text for detail in self.details if detail.text]

    @property
    def throws(self) -> list[Throw]:
        return [detail.throw for detail in self.details if detail.throw]
