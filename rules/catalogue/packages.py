"""The shape of a package: skills that are bought together when a character is made."""

from collections.abc import Mapping
from typing import Any

from pydantic import model_validator

from rules.catalogue.named import Formula, Key, Named
from rules.catalogue.schema import Skill
from rules.records import Record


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

    def admits(self, skill: Skill) -> bool:
        """Whether a skill is an alternative by its tag."""
        fits = not self.difficulties or skill.difficulty in self.difficulties
        return self.tag in skill.tags and fits and not skill.retired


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
    """A character needs one of these traits to take the package."""
    admission: Admission | None = None
    skills: tuple[Pick, ...] = ()
    choices: tuple[Choice, ...] = ()
    extras: Extras | None = None
    must_reach: dict[Key, int] = {}
    """The level that some of its skills have before play, whether it is given or bought."""
    repertoire: Repertoire | None = None
    easier_again: tuple[Key, ...] = ()
    """Skills whose Difficulty at creation is 1 lower for each further subject."""
    includes: tuple[Included, ...] = ()
    kits: tuple[Kit, ...] = ()
    """The character gets one of them."""
    goes_with: tuple[Key, ...] = ()
    """Skills to prefer when Tenday does the choosing."""

    def among(self, skills: Mapping[str, Skill]) -> "Package":
        """The package as it is given, without retired skills, or choices that no skill fits."""
        gone = {key for key, skill in skills.items() if skill.retired}

        def kept(picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
            return tuple(pick for pick in picks if pick.skill not in gone)

        def narrowed(choice: Choice) -> Choice:
            among = tuple(each for each in choice.among if kept(each.skills) == each.skills)
            tagged = sum(choice.admits(skill) for skill in skills.values())
            count = min(choice.count, len(among) + tagged)
            return choice.model_copy(update={"among": among, "count": count})

        def packed(kit: Kit) -> Kit:
            items = (item for item in kit.items if not any(f"{{{key}}}" in item for key in gone))
            return kit.model_copy(update={"items": tuple(items)})

        extras = self.extras and self.extras.model_copy(update={"skills": kept(self.extras.skills)})
        return self.model_copy(
            update={
                "skills": kept(self.skills),
                "choices": tuple(choice for choice in map(narrowed, self.choices) if choice.count),
                "extras": extras if extras and extras.skills else None,
                "must_reach": {k: level for k, level in self.must_reach.items() if k not in gone},
                "kits": tuple(map(packed, self.kits)),
            }
        )
