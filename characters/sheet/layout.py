"""How a sheet is laid out: its sections, the bar that jumps between them, and its buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from characters.models import Character
from rules.checks.rolls import Button
from rules.operations.operation import SheetOperation

BAR_LETTERS = 40
"""How many letters fit in the bar on a small phone, beside the menu's button."""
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
    """The sections to link to. Panels that lead are omitted: they are right under the bar."""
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


@dataclass(frozen=True, slots=True)
class Control:
    id: str
    label: str
    route: str
    argument: str
    is_roll: bool


@dataclass(frozen=True, slots=True)
class ControlGroup:
    shown: list[Control]
    folded: list[Control]
    """Those that are behind a menu's button."""
    of_rolls: bool


def _folded(controls: list[Control], room: int) -> ControlGroup:
    """Move the controls that do not fit into a menu, whose own button takes one place."""
    kept = len(controls) if len(controls) <= room else room - 1
    return ControlGroup(controls[:kept], controls[kept:], controls[0].is_roll)


def arranged(
    rolls: Sequence[Button], operations: Sequence[SheetOperation], *, room: int, is_dm: bool
) -> list[ControlGroup]:
    """A group of rolls and one of operations, each of at most `room` buttons. No decisions."""
    kinds = (
        [Control(f"button-{r.what}", r.label, "rolls:roll", r.what, is_roll=True) for r in rolls],
        [
            Control(
                f"deed-{operation.key}",
                operation.label,
                "characters:deed",
                operation.key,
                is_roll=False,
            )
            for operation in operations
            if operation.is_open_to(dm=is_dm) and not operation.is_decision
        ],
    )
    return [_folded(controls, room) for controls in kinds if controls]
