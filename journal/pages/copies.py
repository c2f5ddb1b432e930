"""Pages that Tenday makes itself, for text that cannot stay within reach where it was written.

A migration calls these too, so they reach every table through the row that they are given.
"""

from collections.abc import Iterable
from uuid import uuid4

from campaign.audience import Audience
from campaign.models import NOTE_LENGTH, Campaign
from campaign.private_text import Passage, appended
from journal.models import Page, Version
from journal.prose.names import linkable
from journal.prose.private_passages import PRIVATE_NOTES, titled

DM_PART = " (the DM’s part)"


def keep_private(
    campaign: Campaign, source: str, writer_id: int | None, passages: Iterable[Passage]
) -> list[Version]:
    """Put passages on a page that only their writer reads, and give the versions to bind.

    `source` is the name of the page or the character that they come from.
    """
    title = titled(source, PRIVATE_NOTES)
    own = campaign.pages.filter(author=writer_id, visibility=Audience.AUTHOR)
    notes = own.filter(title=title, deleted_at=None).order_by("pk").last()
    text = appended(notes.text if notes else f"From [[{linkable(source)}]]", passages)
    if notes and text == notes.text:
        return []
    saved = []
    for start in range(0, len(text), NOTE_LENGTH):
        if start or not notes:
            notes = campaign.pages.model(
                campaign=campaign,
                author_id=writer_id,
                title=title,
                visibility=Audience.AUTHOR,
            )
        notes.text = text[start : start + NOTE_LENGTH]
        saved.append(_save(notes, "keep_private_text", writer_id))
    return saved


def keep_dm_part(page: Page, actor_id: int | None) -> list[Version]:
    """Copy the DM's part of a page that a player is taking away to a page for DMs, if need be."""
    shared = page.versions.exclude(visibility=Audience.AUTHOR).order_by("pk").last()
    if not shared or not shared.dm_text:
        return []
    columns = {
        "title": titled(shared.title, DM_PART),
        "dm_text": shared.dm_text,
        "visibility": Audience.DM,
    }
    if page.campaign.pages.filter(deleted_at=None, **columns).exists():
        return []
    copy = type(page)(campaign=page.campaign, **columns)
    saved = _save(copy, "keep_dm_text", actor_id)
    for link in page.links.filter(in_dm_text=True, dropped=False).order_by("pk"):
        link.pk, link.page = None, copy
        link.save()
    return [saved]


def _save(page: Page, kind: str, actor_id: int | None) -> Version:
    """By an action of its own, as an export leaves out the action of a version that it lacks."""
    campaign = page.campaign
    act = campaign.actions.create(actor_id=actor_id, kind=kind, key=uuid4(), day=campaign.day)
    page.updated_at = act.created_at
    page.save()
    columns = ("title", "kind", "day", "text", "dm_text", "visibility")
    return page.versions.create(action=act, **{name: getattr(page, name) for name in columns})
