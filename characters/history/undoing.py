"""Undo, in any ledger: new entries that reverse old ones."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from campaign.models import Action
from characters import ledger
from characters.history.dependents import dependents_of, reversed_from
from characters.history.redating import redate
from characters.models import Holder, LedgerEntry, Tag
from characters.models.ledgers import ledgers
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class UndoPreview:
    """The side effects of undoing an action."""

    later: list[LedgerEntry] = field(default_factory=list)
    """The entries that depend on it, and would be undone with it."""
    warnings: list[str] = field(default_factory=list)


def preview_undo(done: Action) -> UndoPreview:
    preview = UndoPreview()
    for holder, own in _standing_entries(done).items():
        later = dependents_of(holder, *own).entries
        if not holder.deleted_at:
            preview.later.extend(later)
        elif later:
            preview.warnings.append(_stays_behind(holder))
    return preview


def undo_action(act: Action, done: Action, also: Collection[int] | None = None) -> list[Holder]:
    """Undo what an action wrote in every ledger, for all holders or for none, and return them.

    `also` are the ids of the later actions that the actor has agreed to undo with it, or None if
    they were not asked. Deleted holders are reverted too, to be consistent if restored. One with
    dependent entries is skipped instead of blocking the undo, since nobody can see it to fix it.
    """
    updates, holders = list[ledger.Update](), []
    for holder, own in _standing_entries(done).items():
        later = dependents_of(holder, *own)
        if later.entries and holder.deleted_at:
            ledger.note(act, holder, Tag.LEFT_BEHIND, reason=str(own[0]))
        elif later.are_among(also or ()):
            updates += reversals(holder, [*later.entries, *own])
            holders.append(holder)
        else:
            links = undo_links(own[0]) if also is None else {}
            raise Refusal(f"{holder} cannot go back. {later.reason}", links=links)
    ledger.record_all(act, updates)
    redate(act, holders)
    return holders


def reversals(holder: Holder, entries: Iterable[LedgerEntry]) -> Iterator[ledger.Update]:
    """`entries` are newest first."""
    state = holder.state
    for entry in entries:
        state = reversed_from(state, [entry])
        yield ledger.Update(holder, state, f"Undid “{entry.title}”", undoes=entry)


def left_behind(act: Action) -> list[str]:
    """What to tell the DM of each deleted holder that an undo could not take back."""
    return [
        _stays_behind(note.holder)
        for model in ledgers().values()
        for note in model.objects.filter(action=act, tag=Tag.LEFT_BEHIND)
    ]


def undo_links(entry: LedgerEntry) -> dict[str, str]:
    return {f"See what to undo on {entry.holder}’s sheet": entry.undo_url}


def _stays_behind(holder: Holder) -> str:
    return (
        f"{holder} is deleted, and stays as it is: a later change on its sheet depends on this. "
        "If you restore it, you can undo both from its History."
    )


def _standing_entries(done: Action) -> dict[Holder, list[LedgerEntry]]:
    """By holder, newest first."""
    found = defaultdict[Holder, list[LedgerEntry]](list)
    for model in ledgers().values():
        entries = model.objects.standing().filter(action=done).select_related("action")
        for entry in entries.order_by("pk").prefetch_related(f"{model.holder_field}__campaign"):
            found[entry.holder].insert(0, entry)
    return found
