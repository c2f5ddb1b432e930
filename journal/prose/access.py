"""Which links and pictures a member may know of."""

from django.db.models import Q, QuerySet

from campaign.models import Member
from characters.access import known_characters
from journal.access import visible_pages
from journal.models import Link, Picture


def links_in_readable_text(member: Member) -> QuerySet[Link]:
    """The links in text that a member can read. Their targets may be hidden from the member."""
    links = Link.objects.filter(page__in=visible_pages(member).values("pk"))
    return links if member.is_dm else links.filter(in_dm_text=False)


def to_nothing_hidden(member: Member) -> Q:
    return Q(
        Q(to_page=None) | Q(to_page__in=visible_pages(member).values("pk")),
        Q(to_character=None) | Q(to_character__in=known_characters(member).values("pk")),
    )


def visible_links(member: Member) -> QuerySet[Link]:
    return links_in_readable_text(member).filter(to_nothing_hidden(member))


def visible_pictures(member: Member) -> QuerySet[Picture]:
    """The pictures in text that a member can read, and the member's own uploads."""
    shown = visible_links(member).filter(dropped=False, to_picture__isnull=False)
    open_to_them = Q(pk__in=shown.values("to_picture"))
    if not member.is_previewed:
        open_to_them |= Q(uploader=member.user_id)
    return member.campaign.pictures.filter(open_to_them)
