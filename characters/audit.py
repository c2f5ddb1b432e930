"""Checks that every character is the sum of its ledger."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db import connection, transaction
from pydantic import JsonValue, ValidationError

from characters.models import Character, Entry
from rules.character.changes import COUNTERS, Difference, stored
from rules.character.state import State


@dataclass(frozen=True, slots=True)
class Discrepancy:
    what: str
    """A place in the state, such as `points` or `skills.singing`."""
    found: JsonValue
    ledger: JsonValue
    """What the ledger adds up to there."""
    entry: int | None = None
    """The entry that has `found`, if it is not the sheet that does."""

    def __str__(self) -> str:
        found, ledger = (
            "nothing" if side is None else json.dumps(side, ensure_ascii=False)
            for side in (self.found, self.ledger)
        )
        if self.entry is None:
            return f"{self.what}: the sheet has {found}, and the ledger {ledger}"
        return f"{self.what}: entry {self.entry} has {found}, and the ledger before it {ledger}"


def _unreadable(error: ValidationError, entry: Entry | None = None) -> Discrepancy:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return Discrepancy(f"{place} (unreadable)", fault["input"], None, entry.pk if entry else None)


def discrepancies(character: Character, entries: Iterable[Entry]) -> Iterator[Discrepancy]:
    """Each entry must also start from where the last left off, or it would hide an older slip."""
    total = State()
    for entry in entries:
        try:
            difference = entry.difference
            for change in difference.clashes(total):
                standing = stored(total)
                expected = standing.get(change.section, {}).get(change.key)
                yield Discrepancy(
                    f"{change.section}.{change.key}", change.before, expected, entry.pk
                )
            total = difference.applied_to(total)
        except ValidationError as error:
            yield _unreadable(error, entry)
    try:
        state = character.state
    except ValidationError as error:
        yield _unreadable(error)
        return
    for change in Difference.between(total, state).changes:
        yield Discrepancy(f"{change.section}.{change.key}", change.after, change.before)
    for counter in COUNTERS:
        if (found := getattr(state, counter)) != (expected := getattr(total, counter)):
            yield Discrepancy(counter, found, expected)


def audit() -> Iterator[tuple[Character, list[Discrepancy]]]:
    """Every character of the site, deleted or not, as of one moment while play goes on."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        characters = Character.everyone.select_related("campaign").prefetch_related("entries")
        for character in characters.order_by("campaign", "pk").iterator(chunk_size=20):
            entries = sorted(character.entries.all(), key=lambda entry: entry.pk)
            yield character, list(discrepancies(character, entries))
