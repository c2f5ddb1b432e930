"""The parts of a catalogue that a DM can change, and how far."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from itertools import count

from rules.catalogue.catalogue import Catalogue
from rules.catalogue.named import Named
from rules.catalogue.packages import Package
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Chart, Setting, Situation, Skill, Stat, Table, Trait

NAMING = ("name", "aliases", "summary", "retired")


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    """Its name in a catalogue, a rulebook and a campaign's house rules."""
    noun: str
    model: type[Named]
    fields: tuple[str, ...]
    """What can be changed in any of its entries."""
    own_fields: tuple[str, ...] = ()
    """Fields that only an added entry can set: the game's code relies on the shipped values."""

    @property
    def is_open(self) -> bool:
        """Whether entries can be added and retired."""
        return "retired" in self.fields

    def of(self, rules: Catalogue | Rulebook) -> dict[str, Named]:
        catalogue = rules.catalogue if isinstance(rules, Rulebook) else rules
        return {entry.key: entry for entry in getattr(catalogue, self.key)}

    def called(self, rules: Catalogue | Rulebook) -> str:
        """The game's noun for an entry of this section."""
        return rules.words.trait if self.noun == "trait" else self.noun


SECTIONS = {
    section.key: section
    for section in (
        Section("settings", "setting", Setting, ("value",)),
        Section("stats", "stat", Stat, ("formula",)),
        Section("charts", "chart", Chart, ("rows",)),
        Section("tables", "table", Table, (*NAMING, "rows"), ("shared",)),
        Section("situations", "situation", Situation, NAMING),
        Section(
            "skills",
            "skill",
            Skill,
            (
                *(*NAMING, "group", "difficulty", "base_cost", "rating_base", "other_bases"),
                *("per_level", "cap", "effects"),
            ),
            ("trained_only", "subject", "tags", "resisted_by"),
        ),
        Section(
            "traits",
            "trait",
            Trait,
            (*NAMING, "costs", "per_point", "level_names", "variants", "effects", "checks"),
            ("kind", "subject", "repeatable"),
        ),
        Section(
            "packages",
            "package",
            Package,
            (
                *NAMING,
                "price",
                "minimums",
                "min_age",
                "skills",
                "must_reach",
                "admission",
                "extras",
            ),
        ),
    )
}


def changeable_in(entry: Named) -> str:
    """The key of an entry's section, or "" if a DM can change nothing in the entry."""
    if isinstance(entry, Stat) and entry.formula is None:
        return ""
    return next((key for key, section in SECTIONS.items() if isinstance(entry, section.model)), "")


def new_key(name: str, taken: Container[str]) -> str:
    """A key for an added entry. The `house` prefix avoids a clash with any later shipped key."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(["house", *re.findall("[a-z0-9]+", letters)])[:40]
    return next(key for n in count(1) if (key := f"{stem}_{n}" if n > 1 else stem) not in taken)
