"""The rolls and deeds that a line or a panel of the sheet offers, without a wall of buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.checks.rolls import Button
from rules.sheet.panels import Deed


@dataclass(frozen=True, slots=True)
class Control:
    id: str
    label: str
    route: str
    argument: str
    is_roll: bool


@dataclass(frozen=True, slots=True)
class Group:
    shown: list[Control]
    folded: list[Control]
    """Those that are behind a menu's button."""
    of_rolls: bool


def _folded(controls: list[Control], room: int) -> Group:
    """The menu's own button takes the place of one, so no menu has a single entry."""
    kept = len(controls) if len(controls) <= room else room - 1
    return Group(controls[:kept], controls[kept:], controls[0].is_roll)


def arranged(
    rolls: Sequence[Button], deeds: Sequence[Deed], *, room: int, is_dm: bool
) -> list[Group]:
    """The rolls and then the deeds, each in at most `room` buttons."""
    kinds = (
        [Control(f"button-{r.what}", r.label, "rolls:roll", r.what, is_roll=True) for r in rolls],
        [
            Control(f"deed-{deed.key}", deed.label, "characters:deed", deed.key, is_roll=False)
            for deed in deeds
            if is_dm or not deed.dm_only
        ],
    )
    return [_folded(controls, room) for controls in kinds if controls]
