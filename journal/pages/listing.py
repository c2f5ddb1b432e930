"""Lists of pages: the index, the latest news and a recap's neighbours."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Left, Lower
from django.utils import timezone

from campaign.models import Member
from journal import access
from journal.models import Kind, Page
from journal.pages.wording import PLURALS

OPENING_LENGTH = 600
NEWS_FOR = timedelta(days=14)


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


def news(member: Member, count: int) -> list[tuple[Page, str]]:
    """The pages changed last, each with a word for it if it is new to the member."""
    versions = access.visible_versions(member).filter(page=OuterRef("pk"), only_dm_text=False)
    versions = versions.order_by("-pk")
    latest = list(listed(member).values_list("pk", flat=True)[:count])
    pages = listed(member).annotate(
        deed=Subquery(versions.values("action__kind")[:1]), was_known=Exists(versions[1:])
    )
    return [
        (page, _headline(page, page.deed, was_known=page.was_known))
        for page in pages.filter(pk__in=latest)
    ]


def _headline(page: Page, deed: str | None, *, was_known: bool) -> str:
    if deed is None or timezone.now() - page.updated_at > NEWS_FOR:
        return ""
    if deed == "write_page":
        return "New"
    return "Revealed" if deed in {"reveal_page", "reveal_dm_text"} or not was_known else ""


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
