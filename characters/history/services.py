"""Undo: a new ledger entry that reverses an old one."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaign.actions import action
from campaign.models import Action, Member
from characters import access, ledger
from characters.calls.access import visible_calls
from characters.models import Character, Entry
from rules.errors import Refusal
from rules.state import State

PLAYERS_UNDO = {"spend", "equip", "money", "condition", "deed"}
ROLLING = {"roll", "retry", "call", "answer", "answer_rest", "challenge", "group_roll"}
DMS_UNDO = PLAYERS_UNDO | {"award", "correct"} | ROLLING


def may_undo(member: Member, entry: Entry) -> bool:
    """A DM undoes anyone's change; a player, their own, unless dice decided it."""
    if not access.controls(member, entry.character) or not entry.difference:
        return False
    if member.is_dm:
        return entry.action.kind in DMS_UNDO
    own = entry.action.actor_id == member.user_id
    return own and entry.action.kind in PLAYERS_UNDO and not entry.by_chance


def _standing_since(entry: Entry) -> QuerySet[Entry]:
    return entry.character.entries.filter(pk__gt=entry.pk, undoes=None, undone_by=None)


def _builds_on(entry: Entry) -> Entry | None:
    """The latest entry to change one of the same lines of the sheet, even back to how it was."""
    same_line = Q(pk__in=[])
    for change in entry.difference.changes:
        same_line |= Q(changes__contains=[{"section": change.section, "key": change.key}])
    return _standing_since(entry).filter(same_line).order_by("pk").last()


def _named(entry: Entry) -> str:
    """Equipment entries all have the same summary."""
    return f"{entry}: {entry.lines[0]}" if entry.action.kind == "equip" else str(entry)


def _was_rolled_since(act: Action, entry: Entry) -> bool:
    """Only by the rolls that whoever is undoing knows of: a refusal would tell them of others."""
    member, character = act.campaign.members.get(user=act.actor), entry.character
    ids = [change.key for change in entry.difference.changes if change.section == "skills"]
    since = Q(action__gt=entry.action_id, asked__what__in=[f"skill:{id_}" for id_ in ids])
    rulebook, state = act.campaign.system.rulebook, character.state
    names = [rulebook.skill_ref(id_, state).name for id_ in ids if id_ in state.skills]
    return (
        access.visible_rolls(member).filter(since, character=character).exists()
        # A contest is no roll until it is answered, and is then its challenger's.
        or visible_calls(member).filter(since, challenger=character).exists()
        or character.summonses.filter(defended_in__gt=entry.action_id, title__in=names).exists()
    )


def _has_rolled_since(act: Action, entry: Entry) -> bool:
    """A deed may bear on any roll: a raised stat, a load put down."""
    member = act.campaign.members.get(user=act.actor)
    since = Q(action__gt=entry.action_id, character=entry.character)
    return access.visible_rolls(member).filter(since).exists()


@action("undo")
def undo(act: Action, *, entry: Entry) -> None:
    character = ledger.current(act, entry.character)
    restored = state_without(act, entry, character)
    ledger.record(act, character, restored, f"Undid “{_named(entry)}”", undoes=entry)


def undo_together(act: Action, entries: Iterable[Entry]) -> None:
    """Undo what one action did to several characters, for all of them or for none.

    The deleted go back too, so that they are in step when restored. But nobody can mend their
    sheets meanwhile, so one that cannot go back stays as it is and holds nobody up.
    """
    for entry in entries:
        character = Character.everyone.get(pk=entry.character_id)
        try:
            restored = state_without(act, entry, character)
        except Refusal:
            if not character.deleted_at:
                raise
        else:
            ledger.record(act, character, restored, f"Undid “{entry}”", undoes=entry)


def state_without(act: Action, entry: Entry, character: Character) -> State:
    """The character with an entry reversed. Refused if something later depends on the entry."""
    system, state = act.campaign.system, character.state
    reverse = entry.difference.reversed()
    if character.entries.filter(undoes=entry).exists():
        raise Refusal("That has already been undone.")
    if later := _builds_on(entry):
        raise Refusal(f"A later change builds on this one. First undo “{_named(later)}”.")
    if state.points + reverse.points < 0:
        raise Refusal(
            f"That would take back {entry.points}, and {character} has only {state.points} left. "
            "First undo what they were spent on."
        )
    if reverse.money < 0 and state.money + reverse.money < 0 and _has_spent_since(entry):
        raise Refusal("That money has been spent since. First undo what it paid for.")
    if not ledger.by_dm(act) and _was_rolled_since(act, entry):
        raise Refusal(f"{character} has rolled that skill since, so only a DM can undo this.")
    if not ledger.by_dm(act) and entry.action.kind == "deed" and _has_rolled_since(act, entry):
        raise Refusal(f"{character} has rolled since, so only a DM can undo this.")
    restored = reverse.applied_to(state)
    before = system.faults(state)
    broken = [fault for fault in system.faults(restored) if fault not in before]
    if broken and _has_later_purchases(entry):
        raise Refusal(f"Something later depends on this. {broken[0]}")
    return restored


def _has_spent_since(entry: Entry) -> bool:
    """Without any spending, an undo only brings back a debt that was there before."""
    return _standing_since(entry).filter(money__lt=0).exists()


def _has_later_purchases(entry: Entry) -> bool:
    """Without any, an undo only brings back a sheet that the DM had let stand."""
    return _standing_since(entry).exclude(changes=[]).exists()
