"""How one campaign's rules differ from another set, in the words of the forms."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.games.house_rules.forms import FORMS
from campaign.games.house_rules.forms.base import SWITCHED_OFF
from rules.catalogue.house_rules.sections import SECTIONS
from rules.catalogue.named import Named
from rules.catalogue.rulebook import Rulebook
from rules.sheet import differences


@dataclass(frozen=True, slots=True)
class RuleChange:
    anchor: str
    name: str
    what: str
    """What becomes of the entry: "new skill", "retired"."""
    moves: list[differences.ChangedValue]


def facts(book: Rulebook, section: str, key: str, shipped: Named | None) -> differences.Shown:
    entry = SECTIONS[section].of(book).get(key)
    return FORMS[section](None, book, entry, shipped).facts() if entry else {}


def between(old: Rulebook, new: Rulebook, shipped: Rulebook) -> Iterator[RuleChange]:
    for section in SECTIONS.values():
        was, now, usual = section.of(old), section.of(new), section.of(shipped)
        noun = section.called(new)
        for key, entry in (was | now).items():
            if key not in now:
                yield RuleChange(entry.anchor, entry.name, f"{noun}, deleted", [])
            elif was.get(key) != entry:
                before, after = (
                    facts(book, section.key, key, usual.get(key)) for book in (old, new)
                )
                moved = differences.between(before, after)
                if key not in was:
                    given = [move for move in moved if move.new not in (SWITCHED_OFF, entry.name)]
                    yield RuleChange(entry.anchor, entry.name, f"new {noun}", given)
                elif entry.retired != was[key].retired:
                    fate = "retired" if entry.retired else "brought back"
                    yield RuleChange(entry.anchor, entry.name, f"{noun}, {fate}", moved)
                else:
                    yield RuleChange(entry.anchor, entry.name, noun, moved)
