"""Undo: a new ledger entry that reverses an old one."""

from campaign.actions import action
from campaign.models import Action, Member
from characters import access, ledger
from characters.models import Character, Entry
from rules.errors import Refusal

PLAYERS_UNDO = {"spend", "equip", "money", "condition"}
DMS_UNDO = PLAYERS_UNDO | {"award", "correct", "roll", "retry"}


def may_undo(member: Member, entry: Entry) -> bool:
    """A DM undoes anyone's change; a player, their own."""
    if not access.controls(member, entry.character) or not entry.difference:
        return False
    if member.is_dm:
        return entry.action.kind in DMS_UNDO
    return entry.action.kind in PLAYERS_UNDO and entry.action.actor_id == member.user_id


def _latest_to_touch(character: Character, section: str, key: str) -> Entry:
    touching = character.entries.filter(changes__contains=[{"section": section, "key": key}])
    return touching.filter(undoes=None, undone_by=None).latest("pk")


def _was_rolled_since(entry: Entry) -> bool:
    skills = [
        f"skill:{change.key}" for change in entry.difference.changes if change.section == "skills"
    ]
    later = entry.character.rolls.filter(action__gt=entry.action_id)
    return later.filter(asked__what__in=skills).exists()


@action("undo")
def undo(act: Action, *, entry: Entry) -> None:
    character = ledger.current(act, entry.character)
    system, state = act.campaign.system, character.state
    reverse = entry.difference.reversed()
    if character.entries.filter(undoes=entry).exists():
        raise Refusal("That has already been undone.")
    if clashes := reverse.clashes(state):
        later = _latest_to_touch(character, clashes[0].section, clashes[0].key)
        raise Refusal(f"A later change builds on this one. First undo “{later}”.")
    if state.points + reverse.points < 0:
        raise Refusal(
            f"That would take back {entry.points}, and {character} has only {state.points} left. "
            "First undo what they were spent on."
        )
    if reverse.money < 0 and state.money + reverse.money < 0:
        raise Refusal("That money has been spent since. First undo what it paid for.")
    if _was_rolled_since(entry) and not ledger.by_dm(act):
        raise Refusal(f"{character} has rolled that skill since, so only a DM can undo this.")
    restored = reverse.applied_to(state)
    before = system.faults(state)
    broken = [fault for fault in system.faults(restored) if fault not in before]
    if broken and _has_later_purchases(entry):
        raise Refusal(f"Something later depends on this. {broken[0]}")
    ledger.record(act, character, restored, f"Undid “{entry}”", undoes=entry)


def _has_later_purchases(entry: Entry) -> bool:
    """Without any, an undo only brings back a sheet that the DM had let stand."""
    later = entry.character.entries.filter(pk__gt=entry.pk, undoes=None, undone_by=None)
    return later.exclude(changes=[]).exists()
