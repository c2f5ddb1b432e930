from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from campaign.access import members_only
from campaign.models import Member
from campaign.rendering import page
from tenday.search.matching import MOST_RANKED
from tenday.search.results import search
from tenday.search.sources import Kind
from tenday.search.terms import tidy

PAGE_SIZE, GLANCE_SIZE = 20, 8
PAGES = {str(number + 1): number + 1 for number in range(MOST_RANKED // PAGE_SIZE)}


@require_safe
@members_only
def in_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, _template(request), **_answer(request, [member]))


@require_safe
def everywhere(request: HttpRequest) -> HttpResponse:
    seats = Member.objects.filter(user=request.user.pk, campaign__deleted_at=None)
    seats = seats.select_related("campaign", "user").order_by("campaign__archived", "-joined_at")
    return render(request, _template(request), _answer(request, list(seats)))


def _template(request: HttpRequest) -> str:
    is_typing = HtmxDetails(request).target in ("finder-results", "search-results")
    return "search/typed.html" if is_typing else "search/index.html"


def _answer(request: HttpRequest, members: Sequence[Member]) -> dict[str, Any]:
    query = tidy(request.GET.get("q", ""))
    kind = next((kind for kind in Kind if kind == request.GET.get("in")), None)
    number = PAGES.get(request.GET.get("page", ""), 1)
    at_a_glance = HtmxDetails(request).target == "finder-results"
    size = GLANCE_SIZE if at_a_glance else PAGE_SIZE
    results = search(members, query, kind=kind, start=(number - 1) * size, size=size)
    return {
        "query": query,
        "kind": kind,
        "number": number,
        "results": results,
        "total": results.counts.total(),
        "counts": [(listed, results.counts[listed]) for listed in Kind],
        "most": MOST_RANKED,
        "at_a_glance": at_a_glance,
    }
