"""The one way in which a holder's state changes: together with an entry in its ledger."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.events.kinds import added
from campaign.events.outbox import tell
from campaign.models import Action, User
from characters.models import Character, Holder, LedgerEntry, Tag
from rules.character import retirement
from rules.character.changes import Difference, stored
from rules.character.state import MAX_ENTRIES, MAX_MONEY, MAX_POINTS, State
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Update:
    """A holder's new state, and what to write beside it."""

    holder: Holder
    state: State
    summary: str
    reason: str = ""
    undoes: LedgerEntry | None = None


def current(act: Action, character: Character) -> Character:
    """Reload a character that the action's policies have not already reloaded."""
    if found := act.campaign.characters.filter(pk=character.pk).first():
        return found
    raise Refusal(f"{character} has been deleted.")


def _check_limits(holder: Holder, state: State) -> None:
    points = holder.campaign.system.rulebook.words["points"]
    if state.points < 0:
        raise Refusal(f"{holder} has only {holder.state.points} {points}.", field="points")
    if state.points > MAX_POINTS:
        raise Refusal(f"{holder} can hold at most {MAX_POINTS:,} {points}.", field="points")
    if abs(state.money) > MAX_MONEY:
        raise Refusal(f"A purse holds at most {MAX_MONEY // 100:,}.", field="amount")
    if len(state.skills) > MAX_ENTRIES:
        raise Refusal(f"A character can have at most {MAX_ENTRIES} skills.")


def record(
    act: Action, holder: Holder, state: State, summary: str, *, reason: str = ""
) -> LedgerEntry:
    """Give a holder a new state, and write down the difference. A summary may be a `Tag`."""
    retirement.require_none_taken(act.campaign.system.rulebook, holder.state, state)
    entry = _applied(act, Update(holder, state, summary, reason))
    holder.save(update_fields=["data"])
    entry.save()
    tell(act, added(type(entry)), entry)
    return entry


def record_all(act: Action, updates: Iterable[Update]) -> None:
    """A bulk `record`, without its check for retired skills. Empty updates get no entry."""
    ledgers = defaultdict(list)
    for update in updates:
        entry = _applied(act, update)
        if entry.difference or entry.undoes:
            ledgers[type(update.holder), type(entry)].append(entry)
    for (holder_model, entry_model), entries in ledgers.items():
        holder_model.everyone.bulk_update({entry.holder for entry in entries}, ["data"])
        entry_model.objects.bulk_create(entries)
        tell(act, added(entry_model), *entries)


def _applied(act: Action, update: Update) -> LedgerEntry:
    """Change the holder in memory. Neither it nor the entry is saved."""
    holder = update.holder
    _check_limits(holder, update.state)
    difference = Difference.between(holder.state, update.state)
    holder.data = stored(update.state)
    written = {"summary": update.summary, "reason": update.reason, "undoes": update.undoes}
    return _entry(act, holder, **written, **difference.model_dump())


def _entry(act: Action, holder: Holder, **fields: object) -> LedgerEntry:
    model: type[LedgerEntry] = holder.ledger.model
    if isinstance(tag := fields["summary"], Tag):
        fields |= {"summary": tag.label, "tag": tag}
    return model(action=act, **{model.holder_field: holder}, **fields)


def note(
    act: Action, holder: Holder, summary: str, *, reason: str = "", **fields: object
) -> LedgerEntry:
    """Write down something that happened to a holder without changing its state."""
    entry = _entry(act, holder, summary=summary, reason=reason, **fields)
    entry.save()
    tell(act, added(type(entry)), entry)
    return entry


def note_handover(act: Action, character: Character, to: User | None, *, reason: str = "") -> None:
    note(act, character, handed_to(to or "nobody"), reason=reason, handed_to=to)


def handed_to(name: object) -> str:
    return f"Handed to {name}"


def replay(entries: Iterable[LedgerEntry]) -> State:
    """The state that some entries add up to, oldest first."""
    state = State()
    for entry in entries:
        state = entry.difference.applied_to(state)
    return state
