"""The parts of a sheet that are not numbers: notes and the portrait."""

from typing import Literal

from campaign.actions import action
from campaign.digests import fingerprint
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import DMS, PLAYERS
from characters import access
from characters.event_kinds import NOTES_CHANGED, NOTES_SHARED, PORTRAIT_CHANGED, SECRETS_CHANGED
from characters.models import Character, Portrait
from characters.notes import move_private_passages
from rules.errors import Refusal

Notes = Literal["notes", "dm_notes"]


@action("notes", PLAYERS, character=access.OWN_CHARACTER)
def write_notes(
    act: Action,
    *,
    character: Character,
    which: Notes,
    text: str,
    seen: str | None = None,
    shared: bool | None = None,
) -> None:
    """`seen` is the fingerprint of the notes that the writer started from.

    Without `shared`, their readers stay as they are.
    """
    if which == "dm_notes":
        DMS.require(act.member)
    standing = getattr(character, which)
    if seen not in (None, fingerprint(standing)) and standing != text:
        raise Refusal(
            "Someone else has changed these notes; theirs are shown below. "
            "Saving again replaces them with yours.",
            field="text",
        )
    if which == "notes":
        character.notes, character.dm_notes = move_private_passages(
            act, text, character.dm_notes, field="text"
        )
    else:
        character.dm_notes = text
    tell(act, NOTES_CHANGED if which == "notes" else SECRETS_CHANGED, character)
    if shared is not None and shared != character.notes_shared:
        character.notes_shared = shared
        tell(act, NOTES_SHARED, character)
    character.save(update_fields=["notes", "dm_notes", "notes_shared"])


@action("portrait", PLAYERS, character=access.OWN_CHARACTER)
def set_portrait(act: Action, *, character: Character, jpeg: bytes | None) -> None:
    Portrait.objects.filter(character=character).delete()
    if jpeg:
        Portrait.objects.create(character=character, jpeg=jpeg)
    tag = fingerprint(jpeg) if jpeg else ""
    act.campaign.characters.filter(pk=character.pk).update(portrait_tag=tag)
    tell(act, PORTRAIT_CHANGED, character)
