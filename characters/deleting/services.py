"""Deleting a character only hides it, so restoring has nothing to put back together."""

from campaign.actions import action
from campaign.deleting import require_restorable
from campaign.models import Action
from characters import access, ledger
from characters.creation.services import require_no_other_draft
from characters.history.redating import expire
from characters.models import Character, Status
from rules.errors import Refusal


@action(access.DELETION)
def delete(act: Action, *, character: Character) -> None:
    character = ledger.current(act, character)
    if not access.controls(act.campaign.members.get(user=act.actor_id), character):
        raise Refusal("You can delete only your own characters.")
    character.deleted_at = act.created_at
    character.save(update_fields=["deleted_at"])
    ledger.note(act, character, "Deleted")


@action("restore_character")
def restore(act: Action, *, character: Character) -> None:
    member = act.campaign.members.get(user=act.actor_id)
    if not (found := access.restorable_characters(member).filter(pk=character.pk).first()):
        raise Refusal(f"You can no longer restore {character}.")
    if not found.deleted_at:
        return
    require_restorable(found.deleted_at)
    if found.status == Status.DRAFT:
        require_no_other_draft(act, found.owner)
    found.deleted_at = None
    found.save(update_fields=["deleted_at"])
    ledger.note(act, found, "Restored")
    expire(act, found)
