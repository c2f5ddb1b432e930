"""The pages whose text leads a member to a page, a character or a day."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Member
from characters.models import Character
from journal.models import Link, Page
from journal.prose.access import links_in_readable_text, to_nothing_hidden
from journal.prose.names import fold


@dataclass(frozen=True, slots=True)
class Backlink:
    page: Page
    only_in_dm_part: bool


def backlinks(member: Member, target: Page | Character | int) -> list[Backlink]:
    """The pages that link to a target which the member can see, latest date first.

    A page and a character with the same name have the same backlinks.
    """
    if isinstance(target, Page):
        to_it, called = Q(to_page=target) & ~Q(page=target), fold(target.title)
    elif isinstance(target, Character):
        to_it, called = Q(to_character=target), fold(target.name)
    else:
        to_it, called = Q(to_day=target), None
    # A link leads to the first thing that had the name, of those that the member can see.
    bearers = Link.objects.filter(
        to_nothing_hidden(member),
        Q(to_page__isnull=False) | Q(to_character__isnull=False),
        dropped=False,
        **{field: OuterRef(field) for field in ("page", "name", "in_dm_text")},
    )
    first = bearers.order_by("pk").values(title=Coalesce("to_page__title", "to_character__name"))
    links = links_in_readable_text(member).filter(to_it, dropped=False)
    found = links.annotate(leads_to=Subquery(first[:1]))
    parts: dict[int, set[bool]] = defaultdict(set)
    for page_id, in_dm_text, leads_to in found.values_list("page", "in_dm_text", "leads_to"):
        if (leads_to and fold(leads_to)) == called:
            parts[page_id].add(in_dm_text)
    pages = member.campaign.pages.filter(pk__in=parts).only("campaign", "title", "kind", "day")
    in_order = pages.order_by(F("day").desc(nulls_last=True), "title", "pk")
    return [Backlink(page, parts[page.pk] == {True}) for page in in_order]
