"""A character's notes are read by its player and the DMs, so they hold no private passage."""

from campaign.models import NOTE_LENGTH, Action
from campaign.private_text import appended, refuse_private, split
from rules.errors import Refusal


def move_private_passages(
    act: Action, notes: str, dm_notes: str = "", *, field: str
) -> tuple[str, str]:
    """Move a DM's private passages from `notes` to `dm_notes`. A player's are refused."""
    if not act.member.is_dm:
        refuse_private(notes, field=field, instead="put it on a journal page for Only me")
    notes, passages = split(notes)
    dm_notes = appended(dm_notes, passages)
    if len(dm_notes) > NOTE_LENGTH:
        raise Refusal(
            "The DM’s notes have no room for what is marked as private here. Shorten either.",
            field=field,
        )
    return notes, dm_notes


def moved_passages_message(typed: str) -> str:
    """A sentence for a DM who has saved these notes, if any passage moved."""
    return "What was marked as private is in the DM’s notes." if split(typed)[1] else ""
