"""A fight's account (its log), as one member may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from characters import access
from rules.checks.rolls import Stage
from rules.encounter.account import AccountEntry
from table.checks import cards
from table.encounters.access import VisibleEncounter
from table.encounters.models import Line


@dataclass(frozen=True, slots=True)
class AccountLine:
    key: UUID
    told: AccountEntry
    physical: bool
    card: cards.Card | None

    @property
    def stages(self) -> list[Stage]:
        """The line's dice wrapped in a `Stage`, so that a roll's template can draw them."""
        return [Stage(throws=tuple(self.told.throws), passed=True, verdict="")]


def read(visible: VisibleEncounter, lines: Iterable[Line]) -> list[AccountLine]:
    kept = [(line, told) for line in lines if (told := line.told.as_read_by(visible.readable))]
    ids = [line.roll_id for line, _ in kept if line.roll_id]
    rolls = access.visible_rolls(visible.member).filter(pk__in=ids)
    shown: dict[int | None, cards.Card] = {r.pk: cards.card(visible.member, r) for r in rolls}
    return [
        AccountLine(
            line.key, told, line.step.physical and bool(told.throws), shown.get(line.roll_id)
        )
        for line, told in kept
    ]


def of_rounds(visible: VisibleEncounter, first: int, last: int) -> list[AccountLine]:
    """The lines of some rounds. Pages of a fixed length would reveal where a line is withheld."""
    return read(visible, visible.lines().filter(round__range=(first, last)))
