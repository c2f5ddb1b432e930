"""The later entries of a ledger that have to be undone before an earlier one can be."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from characters.models import Character, Entry
from rules.character.state import State


@dataclass(frozen=True, slots=True)
class Dependents:
    entries: list[Entry] = field(default_factory=list)
    """Newest first, which is the order in which to undo them."""
    reason: str = ""


def dependents_of(entry: Entry, character: Character) -> Dependents:
    """Once all of these are undone, nothing keeps `entry` from being undone."""
    since = character.entries.standing().filter(pk__gt=entry.pk).select_related("action")
    later = [each for each in since.order_by("-pk") if each.difference]
    undone = _with_same_lines({entry}, later)
    reasons = ["A later change builds on this one."] if len(undone) > 1 else []
    while found := _overdrawn(character, undone, later) or _illegal(character, undone, later):
        undone = _with_same_lines(undone | {found[0]}, later)
        reasons.append(found[1])
    entries = [each for each in later if each in undone]
    if not entries:
        return Dependents()
    return Dependents(entries, f"{reasons[0]} First undo “{entries[0].title}”.")


def reversed_from(state: State, entries: Iterable[Entry]) -> State:
    for entry in _newest_first(entries):
        state = entry.difference.reversed().applied_to(state)
    return state


def _newest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -entry.pk)


def _with_same_lines(undone: Collection[Entry], later: list[Entry]) -> set[Entry]:
    """Add whatever went on to change one of the same lines, even back to how it was."""
    found, lines = set[Entry](), set[tuple[str, str]]()
    for entry in reversed(_newest_first({*undone, *later})):
        own = {(change["section"], change["key"]) for change in entry.changes}
        if entry in undone or own & lines:
            found.add(entry)
            lines |= own
    return found


def _candidates(undone: Collection[Entry], later: list[Entry]) -> list[Entry]:
    """Newest first, but advances last: those cannot be undone for one character alone."""
    others = (entry for entry in later if entry not in undone)
    return sorted(others, key=lambda entry: entry.action.kind == "advance")


def _overdrawn(
    character: Character, undone: Collection[Entry], later: list[Entry]
) -> tuple[Entry, str] | None:
    """Without any later spending, an undo only brings back a debt that was there before."""
    state, others = character.state, _candidates(undone, later)
    points = max(accumulate(entry.points for entry in _newest_first(undone)))
    if points > state.points and (spent := next((e for e in others if e.points < 0), None)):
        left = f"{character} has only {state.points} left"
        return spent, f"That would take back {points}, and {left}."
    money = sum(entry.money for entry in undone)
    if money > max(0, state.money) and (spent := next((e for e in others if e.money < 0), None)):
        return spent, "That money has been spent since."
    return None


def _illegal(
    character: Character, undone: Collection[Entry], later: list[Entry]
) -> tuple[Entry, str] | None:
    """A fault that the sheet has now, or had before, is one that the DM has let stand."""
    others = [entry for entry in _candidates(undone, later) if entry.changes]
    if not others:
        return None
    faults, state = character.campaign.system.faults, character.state
    standing = faults(state)
    broken = [fault for fault in faults(reversed_from(state, undone)) if fault not in standing]
    if broken:
        standing = faults(reversed_from(state, {*undone, *later}))
        broken = [fault for fault in broken if fault not in standing]
    if not broken:
        return None

    def mends(entry: Entry) -> bool:
        without = reversed_from(state, _with_same_lines({*undone, entry}, later))
        return broken[0] not in faults(without)

    return next(filter(mends, others), others[0]), f"Something later depends on this. {broken[0]}"
