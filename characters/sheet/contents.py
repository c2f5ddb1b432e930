"""Which sections a character's sheet has, and the bar that jumps between them on a phone."""

from dataclasses import dataclass
from itertools import accumulate

from characters.models import Character

BAR_LETTERS = 40
"""As many as fit across a small phone beside the menu's button."""
GAP_LETTERS = 2


@dataclass(frozen=True, slots=True)
class Contents:
    titles: dict[str, str]
    """By the id of each section, in the order of the page."""

    @property
    def _fitting(self) -> int:
        widths = accumulate(len(title) + GAP_LETTERS for title in self.titles.values())
        return max(1, sum(width <= BAR_LETTERS for width in widths))

    @property
    def on_the_bar(self) -> list[tuple[str, str]]:
        return list(self.titles.items())[: self._fitting]

    @property
    def in_the_menu(self) -> list[tuple[str, str]]:
        return list(self.titles.items())[self._fitting :]


def contents_of(character: Character, training: str) -> Contents:
    """Leading panels are left out: they stand right under the bar."""
    sheet, words = character.sheet, character.sheet.rulebook.words
    sections = [
        ("skills", "Skills", True),
        ("training", training, not character.unapproved),
        ("fighting", "Fighting", sheet.fighting.ways),
        ("stats", words.stats.capitalize(), True),
        *((f"panel-{panel.key}", panel.title, not panel.leads) for panel in sheet.panels),
        ("traits", words.traits.capitalize(), sheet.traits),
        ("equipment", "Equipment", True),
        ("notes", "Notes", True),
    ]
    return Contents({id_: title for id_, title, shown in sections if shown})
