"""The parts of a sheet that are not numbers: notes and the portrait."""

from typing import Literal

from campaign.actions import action
from campaign.digests import fingerprint
from campaign.models import Action
from characters import ledger
from characters.models import Character, Portrait
from characters.notes import separated
from rules.errors import Refusal

Notes = Literal["notes", "dm_notes"]


@action("notes")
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
    character = ledger.current(act, character)
    standing = getattr(character, which)
    if seen not in (None, fingerprint(standing)) and standing != text:
        raise Refusal(
            "Someone else has changed these notes; theirs are shown below. "
            "Saving again replaces them with yours.",
            field="text",
        )
    if which == "notes":
        character.notes, character.dm_notes = separated(act, text, character.dm_notes, field="text")
    else:
        character.dm_notes = text
    if shared is not None:
        character.notes_shared = shared
    character.save(update_fields=["notes", "dm_notes", "notes_shared"])


@action("portrait")
def set_portrait(act: Action, *, character: Character, jpeg: bytes | None) -> None:
    Portrait.objects.filter(character=character).delete()
    if jpeg:
        Portrait.objects.create(character=character, jpeg=jpeg)
    tag = fingerprint(jpeg) if jpeg else ""
    act.campaign.characters.filter(pk=character.pk).update(portrait_tag=tag)
