"""The one way in which a character's state changes: together with a line in its ledger."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Action
from characters.models import Character, Entry
from rules.character import retirement
from rules.character.changes import Difference, stored
from rules.character.state import MAX_ENTRIES, MAX_MONEY, MAX_POINTS, State
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Line:
    """A character's new state, and what to write beside it."""

    character: Character
    state: State
    summary: str
    reason: str = ""
    undoes: Entry | None = None


def current(act: Action, character: Character) -> Character:
    """A character as it stands now, for one that the action's policies have not just read."""
    if found := act.campaign.characters.filter(pk=character.pk).first():
        return found
    raise Refusal(f"{character} has been deleted.")


def playing(act: Action, character: Character) -> Character:
    character = current(act, character)
    character.require_in_play()
    return character


def _check_limits(character: Character, state: State) -> None:
    points = character.campaign.system.rulebook.words["points"]
    if state.points < 0:
        raise Refusal(f"{character} has only {character.state.points} {points}.", field="points")
    if state.points > MAX_POINTS:
        raise Refusal(f"{character} can hold at most {MAX_POINTS:,} {points}.", field="points")
    if abs(state.money) > MAX_MONEY:
        raise Refusal(f"A purse holds at most {MAX_MONEY // 100:,}.", field="amount")
    if len(state.skills) > MAX_ENTRIES:
        raise Refusal(f"A character can have at most {MAX_ENTRIES} skills.")


def record(
    act: Action,
    character: Character,
    state: State,
    summary: str,
    *,
    reason: str = "",
    undoes: Entry | None = None,
) -> Entry:
    """Give a character a new state, and write down the difference."""
    if undoes is None:
        retirement.require_none_taken(act.campaign.system.rulebook, character.state, state)
    entry = _applied(act, Line(character, state, summary, reason, undoes))
    character.save(update_fields=["data"])
    entry.save()
    return entry


def record_all(act: Action, lines: Iterable[Line]) -> None:
    """`record` in two queries, for any number of characters. The unchanged get no entry."""
    entries = [_applied(act, line) for line in lines]
    entries = [entry for entry in entries if entry.difference]
    Character.everyone.bulk_update([entry.character for entry in entries], ["data"])
    Entry.objects.bulk_create(entries)


def _applied(act: Action, line: Line) -> Entry:
    """Change the character in memory. Neither it nor the entry is saved."""
    character = line.character
    _check_limits(character, line.state)
    difference = Difference.between(character.state, line.state)
    character.data = stored(line.state)
    return Entry(
        character=character,
        action=act,
        summary=line.summary,
        reason=line.reason,
        undoes=line.undoes,
        **difference.model_dump(),
    )


def note(act: Action, character: Character, summary: str, *, reason: str = "") -> Entry:
    """Write down something that happened to a character without changing its state."""
    return character.entries.create(action=act, summary=summary, reason=reason)


def replay(entries: Iterable[Entry]) -> State:
    """The state that some ledger lines add up to, oldest first."""
    state = State()
    for entry in entries:
        state = entry.difference.applied_to(state)
    return state
