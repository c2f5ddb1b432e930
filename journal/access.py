"""Who may read a page. What is hidden is a 404."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Member
from journal.models import Page, Visibility


def open_to(member: Member) -> Q:
    """A page for its author is hidden even from a DM."""
    own = Q(author=member.user_id)
    if member.is_dm:
        return own | ~Q(visibility=Visibility.AUTHOR)
    chosen_for = Page.readers.through.objects.filter(user=member.user_id).values("page")
    return (
        Q(visibility=Visibility.EVERYONE)
        | Q(visibility=Visibility.CHOSEN, pk__in=chosen_for)
        | (own & ~Q(visibility=Visibility.DM))
    )


def visible_pages(member: Member) -> QuerySet[Page]:
    """Each page's `dm_text` is still for DMs alone."""
    return member.campaign.pages.filter(open_to(member), deleted_at=None)


def get_page(member: Member, page_id: int) -> Page:
    return get_object_or_404(visible_pages(member), pk=page_id)
