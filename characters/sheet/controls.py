"""The rolls and operations that a sheet's line or panel offers, without a wall of buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.checks.rolls import Button
from rules.operations.operation import SheetOperation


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
    """The menu's own button takes the place of one, so no menu has a single entry."""
    kept = len(controls) if len(controls) <= room else room - 1
    return ControlGroup(controls[:kept], controls[kept:], controls[0].is_roll)


def arranged(
    rolls: Sequence[Button], operations: Sequence[SheetOperation], *, room: int, is_dm: bool
) -> list[ControlGroup]:
    """The rolls and then the operations, each in at most `room` buttons. Decisions stand apart."""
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
