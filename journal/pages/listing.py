"""Lists of pages: the index, the latest news and a recap's neighbours."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Left, Lower

from campaign.models import Member
from journal import access
from journal.models import Kind, Page
from journal.pages.wording import PLURALS

OPENING_LENGTH = 600


@dataclass(frozen=True, slots=True)
class Section:
    kind: str
    name: str
    count: int


def sections(member: Member) -> list[Section]:
    counts = dict(access.visible_pages(member).values_list("kind").annotate(Count("pk")))
    return [Section(kind, name, counts.get(kind, 0)) for kind, name in PLURALS.items()]


def listed(member: Member, kind: str = "") -> QuerySet[Page]:
    """Recaps by date and other kinds by title; all kinds together by their last change.

    Each has the `opening` of its text in place of its texts.
    """
    pages = access.visible_pages(member).defer("text", "dm_text")
    pages = pages.annotate(opening=Left("text", OPENING_LENGTH))
    if not kind:
        return pages.order_by("-updated_at", "-pk")
    if kind == Kind.RECAP:
        return pages.filter(kind=kind).order_by(F("day").desc(nulls_last=True), "-pk")
    return pages.filter(kind=kind).order_by(Lower("title"), "pk")


def news(member: Member, count: int) -> QuerySet[Page]:
    """The pages changed last, each with its `last_deed` and whether it `was_known` before that."""
    versions = access.visible_versions(member).filter(page=OuterRef("pk"), only_dm_text=False)
    versions = versions.order_by("-pk")
    latest = listed(member).values_list("pk", flat=True)[:count]
    return (
        listed(member)
        .filter(pk__in=list(latest))
        .annotate(
            last_deed=Subquery(versions.values("action__kind")[:1]),
            was_known=Exists(versions[1:]),
        )
    )


def neighbours(member: Member, page: Page) -> dict[str, Page]:
    """The recaps just `before` and `after` a recap, where there are any."""
    if page.kind != Kind.RECAP:
        return {}
    recaps = list(listed(member, Kind.RECAP).values_list("pk", flat=True))
    if page.pk not in recaps:
        return {}
    place = recaps.index(page.pk)
    sides = {"before": recaps[place + 1 : place + 2], "after": recaps[:place][-1:]}
    found = listed(member).in_bulk([*sides["before"], *sides["after"]])
    return {side: found[pk] for side, pks in sides.items() for pk in pks if pk in found}
