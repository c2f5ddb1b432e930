"""A rulebook's entries, arranged as a book's chapters."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.utils.text import capfirst, slugify

from rules.catalogue.packages import Package
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Article, Chart, Skill, Stat, Table, Trait
from rules.names import plain

Entry = Skill | Trait | Stat | Package | Article | Chart | Table


@dataclass(frozen=True, slots=True)
class CompendiumChapter:
    part: str
    title: str
    entries: tuple[Entry, ...]

    @property
    def slug(self) -> str:
        return slugify(f"{self.part} {self.title}")


def entries(rulebook: Rulebook) -> list[Entry]:
    traits = sorted(rulebook.traits.values(), key=lambda trait: trait.kind != "positive")
    return [
        *rulebook.articles.values(),
        *rulebook.skills.values(),
        *traits,
        *rulebook.stats.values(),
        *rulebook.packages.values(),
        *rulebook.charts.values(),
        *rulebook.tables.values(),
    ]


def place(rulebook: Rulebook, entry: Entry) -> tuple[str, str]:
    """The part of the book that an entry is in, and its chapter's title."""
    match entry:
        case Skill():
            return "Skills", entry.group
        case Trait():
            traits = rulebook.words["traits"]
            return capfirst(traits), capfirst(f"{entry.kind} {traits}")
        case Stat():
            return capfirst(rulebook.words.stats), entry.group
        case Package():
            return "New characters", "Packages"
        case Article():
            return "How to play", entry.group
        case Chart():
            return "At a glance", "Charts"
        case Table():
            return "At a glance", "Random tables"


@lru_cache(maxsize=64)
def chapters(rulebook: Rulebook) -> dict[str, CompendiumChapter]:
    """Every chapter by its slug. Stats and articles keep their order; the rest go from A to Z."""
    placed: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries(rulebook):
        placed[place(rulebook, entry)].append(entry)
    for listed in placed.values():
        listed.sort(
            key=lambda entry: "" if isinstance(entry, Stat | Article) else plain(entry.name)
        )
    made = (
        CompendiumChapter(part, title, tuple(listed)) for (part, title), listed in placed.items()
    )
    return {chapter.slug: chapter for chapter in made}
