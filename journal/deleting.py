"""Restoring a deleted page, and removing one permanently."""

from django.db.models import QuerySet

from campaign.actions import action
from campaign.deleting import require_restorable
from campaign.events.outbox import tell
from campaign.models import Action, Member
from campaign.policies import PLAYERS, RowPolicy
from journal import access
from journal.event_kinds import READERS_CHANGED
from journal.models import Kind, Link, Page, Picture


def restorable_pages(member: Member) -> QuerySet[Page]:
    """The pages that a member may delete and restore, deleted or not."""
    pages = Page.objects.filter(access.PAGES.open_if_present(member), campaign=member.campaign)
    return pages if member.is_dm else pages.filter(author=member.user_id).exclude(kind=Kind.HANDOUT)


RESTORABLE_PAGE = RowPolicy(restorable_pages, "You can no longer restore “{}”.")


@action("restore_page", PLAYERS, page=RESTORABLE_PAGE)
def restore(act: Action, *, page: Page) -> None:
    require_restorable(page.deleted_at)
    page.deleted_at = None
    page.save(update_fields=["deleted_at"])
    tell(act, READERS_CHANGED, page)


def erase(pages: QuerySet[Page]) -> None:
    """Delete pages permanently. Links to them become links to pages not yet written."""
    Link.objects.filter(to_page__in=pages).delete()
    pages.delete()


def unshown_pictures() -> QuerySet[Picture]:
    """Pictures that no page or version uses. A `Link` is kept even after its text is removed."""
    return Picture.objects.filter(links=None).only("pk")
