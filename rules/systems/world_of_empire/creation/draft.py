"""What the builder remembers besides the character: its dice, and what was paid for what."""

from typing import Literal

from rules.catalogue.packages import Pick
from rules.creation.builder import Draft
from rules.records import Changeable


class Taken(Changeable):
    """How an attribute was acquired. One without this record was granted by the DM."""

    origin: Literal["bought", "random", "included", "granted"] = "granted"
    level: int = 0
    """The level paid for, which dice may since have raised."""
    price: int | None = None
    """A price that overrides the list price."""
    listed: int | None = None
    """The list price when it was taken, which a later house rule leaves alone."""
    rolled: int = 0
    """How many of a Code of Honor's restrictions were left to the dice."""
    pinned: str = ""
    """Why it can no longer be changed, if it cannot."""


class Charge(Changeable):
    """Attribute points that went on dice, or came from them."""

    name: str
    cost: int = 0
    worth: int = 0


class Paid(Changeable):
    """The skill points that went into one skill."""

    base: int = 0
    dice: int = 0
    rolls: int = 0
    banked: int = 0
    credit: int = 0
    """How much of that came out of forfeited fees."""

    @property
    def total(self) -> int:
        return self.base + self.dice + self.banked - self.credit


class Application(Changeable):
    tries: int = 0
    fees: int = 0
    admitted: bool = False
    given_up: bool = False


class Enrolment(Changeable):
    paid: int
    """The price, less any fees that went towards it."""
    skills: tuple[Pick, ...]
    paid_apart: tuple[Pick, ...] = ()
    extras: tuple[Pick, ...] = ()
    extras_paid: int = 0
    items: tuple[str, ...] = ()


class WoeDraft(Draft):
    pool: int | None = None
    """The attribute points rolled. None until there are stats."""
    origin: int = 0
    """The percentile roll for being born other than human."""
    typed: bool = False
    native: str = ""
    traits: dict[str, Taken] = {}
    charges: tuple[Charge, ...] = ()
    forgetting: Literal["harder", "fails"] = "harder"
    """What Poor Memory does to the skill dice."""
    story: str = ""
    applications: dict[str, Application] = {}
    packages: dict[str, Enrolment] = {}
    tutored: tuple[Pick, ...] = ()
    paid: dict[str, Paid] = {}
    settled: str = ""
    """What locked the stats and prices for good, or "" if nothing has."""
    skill_points: int | None = None
    """The budget of skill points at the moment of `settled`."""
