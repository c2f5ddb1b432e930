"""Which links and pictures a member may know of."""

from django.db.models import Q, QuerySet

from campaign.models import Member
from characters.access import known_characters
from journal.access import visible_pages
from journal.models import Link, Picture


def visible_links(member: Member) -> QuerySet[Link]:
    """Those in a text that the member can read, which point to nothing hidden from them."""
    pages = visible_pages(member).values("pk")
    links = Link.objects.filter(
        Q(to_page=None) | Q(to_page__in=pages),
        Q(to_character=None) | Q(to_character__in=known_characters(member).values("pk")),
        page__in=pages,
    )
    return links if member.is_dm else links.filter(in_dm_text=False)


def visible_pictures(member: Member) -> QuerySet[Picture]:
    """Those that a text shows to the member, and their own uploads."""
    shown = visible_links(member).filter(dropped=False, to_picture__isnull=False)
    open_to_them = Q(pk__in=shown.values("to_picture"))
    if not member.is_previewed:
        open_to_them |= Q(uploader=member.user_id)
    return member.campaign.pictures.filter(open_to_them)
