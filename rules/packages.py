"""The shape of a package: skills that are bought together when a character is made."""

from typing import Any

from pydantic import model_validator

from rules.records import Formula, Key, Named, Record


class Pick(Record):
    """A skill, which may be written `key` or `key:Subject`."""

    skill: Key
    subject: str = ""
    """If the skill needs one and this is empty, the player names it."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        if not isinstance(written, str):
            return written
        skill, _, subject = written.partition(":")
        return {"skill": skill, "subject": subject}


class Alternative(Record):
    """One answer to a choice. A lone skill may be written as a `Pick` is."""

    skills: tuple[Pick, ...]
    name: str = ""
    arms: tuple[str, ...] = ()
    """What it adds to a kit that includes arms."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        return {"skills": [written]} if isinstance(written, str) else written


class Choice(Record):
    key: Key
    name: str
    count: int = 1
    among: tuple[Alternative, ...] = ()
    tag: Key | None = None
    """Every skill with this tag is an alternative too."""
    difficulties: tuple[int, ...] = ()
    """Narrows the tag to skills of these difficulties."""
    paid_apart: bool = False
    """The package's price does not cover it: it is bought like any other skill."""


class Kit(Record):
    """Equipment or pay. `{key}` in an item is the subject that a skill was taken for."""

    name: str
    items: tuple[str, ...] = ()
    with_arms: bool = False
    gold: Formula | None = None
    """It may name stats and dice."""


class Admission(Record):
    """A roll to be let in, made with the average of the package's required stats."""

    difficulty: int
    fee: int
    tries: int
    consolation: tuple[Key, ...]
    """The skills that the fees go to when every try fails."""


class Extras(Record):
    price: int
    skills: tuple[Pick, ...]


class Repertoire(Record):
    """How many skills of one kind must be known before play."""

    name: str
    tag: Key
    count: Formula


class Included(Record):
    """A trait that comes with the package, for no points."""

    trait: Key
    level: int = 1
    subject: str = ""


class Package(Named):
    price: int
    minimums: dict[Key, int] = {}
    min_age: int = 0
    backgrounds: tuple[Key, ...] = ()
    """It takes one of these traits."""
    admission: Admission | None = None
    skills: tuple[Pick, ...] = ()
    choices: tuple[Choice, ...] = ()
    extras: Extras | None = None
    must_reach: dict[Key, int] = {}
    """The level that some of its skills need before play."""
    repertoire: Repertoire | None = None
    easier_again: tuple[Key, ...] = ()
    """Skills that are 1 easier to start with for each further subject."""
    includes: tuple[Included, ...] = ()
    kits: tuple[Kit, ...] = ()
    """The character gets one of them."""
    goes_with: tuple[Key, ...] = ()
    """Skills to prefer when Tenday does the choosing."""
