"""Lists of pages: the index, the latest news and a recap's neighbours."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Count, F, OuterRef, QuerySet
from django.db.models.functions import Left, Lower
from django.utils import timezone

from campaign.models import Member
from journal import access
from journal.models import Kind, Page
from journal.pages.wording import PLURALS

OPENING_LENGTH = 600
NEWS_FOR = timedelta(days=14)


@dataclass(frozen=True, slots=True)
class KindCount:
    kind: str
    name: str
    count: int


def sections(member: Member) -> list[KindCount]:
    counts = dict(access.visible_pages(member).values_list("kind").annotate(Count("pk")))
    return [KindCount(kind, name, counts.get(kind, 0)) for kind, name in PLURALS.items()]


def listed(member: Member, kind: str = "") -> QuerySet[Page]:
    """Recaps by date and other kinds by title; all kinds together by their last change.

    The texts are deferred. Each page has the start of its text as `opening`.
    """
    pages = access.visible_pages(member).defer("text", "dm_text")
    pages = pages.annotate(opening=Left("text", OPENING_LENGTH))
    if not kind:
        return pages.order_by("-updated_at", "-pk")
    if kind == Kind.RECAP:
        return pages.filter(kind=kind).order_by(F("day").desc(nulls_last=True), "-pk")
    return pages.filter(kind=kind).order_by(Lower("title"), "pk")


def news(member: Member, count: int) -> list[tuple[Page, str]]:
    """The pages changed last, each with its badge for the member: "New", "Revealed" or none."""
    versions = access.versions_once_open(member).filter(page=OuterRef("pk"), only_dm_text=False)
    deeds = ArraySubquery(versions.order_by("-pk").values("action__kind")[:2])
    pages = listed(member).annotate(deeds=deeds)[:count]
    return [(page, _headline(page, page.deeds)) for page in pages]


def _headline(page: Page, deeds: list[str]) -> str:
    """`deeds` are the kinds of action behind the latest two versions that the member may read."""
    if not deeds or timezone.now() - page.updated_at > NEWS_FOR:
        return ""
    if deeds[0] in {"write_page", "keep_private_text", "keep_dm_text"}:
        return "New"
    return "Revealed" if deeds[0] in {"reveal_page", "reveal_dm_text"} or len(deeds) == 1 else ""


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
