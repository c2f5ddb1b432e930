"""Checks that every holder is the sum of its ledger."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from pydantic import JsonValue, ValidationError

from characters.models import Holder, LedgerEntry
from characters.models.ledgers import ledgers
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
    """The id of the entry that holds `found`, or None if the sheet holds it."""

    def __str__(self) -> str:
        found, ledger = (
            "nothing" if side is None else json.dumps(side, ensure_ascii=False)
            for side in (self.found, self.ledger)
        )
        if self.entry is None:
            return f"{self.what}: the sheet has {found}, and the ledger {ledger}"
        return f"{self.what}: entry {self.entry} has {found}, and the ledger before it {ledger}"


def _unreadable(error: ValidationError, entry: LedgerEntry | None = None) -> Discrepancy:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return Discrepancy(f"{place} (unreadable)", fault["input"], None, entry.pk if entry else None)


def discrepancies(holder: Holder, entries: Iterable[LedgerEntry]) -> Iterator[Discrepancy]:
    """Compare a holder with its ledger, and each entry's old values with the sum before it."""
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
        state = holder.state
    except ValidationError as error:
        yield _unreadable(error)
        return
    for change in Difference.between(total, state).changes:
        yield Discrepancy(f"{change.section}.{change.key}", change.after, change.before)
    for counter in COUNTERS:
        if (found := getattr(state, counter)) != (expected := getattr(total, counter)):
            yield Discrepancy(counter, found, expected)


def audit() -> Iterator[tuple[Holder, list[Discrepancy]]]:
    """Every holder, deleted or not, with its discrepancies, read from one database snapshot."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        for model in ledgers():
            holders: QuerySet[Any] = model.everyone.select_related("campaign")
            holders = holders.prefetch_related("entries").order_by("campaign", "pk")
            for holder in holders.iterator(chunk_size=20):
                entries = sorted(holder.ledger, key=lambda entry: entry.pk)
                yield holder, list(discrepancies(holder, entries))
