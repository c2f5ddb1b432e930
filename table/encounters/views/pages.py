"""Read-only views: the fight under way, past fights, and their accounts."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import members_only
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import page
from table.encounters import access, account, board
from table.encounters.access import VisibleEncounter
from table.encounters.models import Phase

ROUNDS_A_PAGE = 20


def _shown(visible: VisibleEncounter) -> dict[str, object]:
    steps = visible.encounter.steps.defer("before").order_by("pk")
    return {
        "encounter": visible.encounter,
        "last_step": steps.last() if visible.member.can_run else None,
    }


def _fight(visible: VisibleEncounter) -> dict[str, object]:
    latest = account.of_rounds(visible, visible.fight.round - 2, visible.fight.round)
    return _shown(visible) | {"board": board.board(visible), "readings": latest[::-1]}


@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    """The list also shows the fight under way, so that a new fight appears without navigating."""
    running, known = access.running(member), access.encounters(member).defer("data")
    return page(
        request,
        member,
        "encounters/index.html",
        prepared=known.filter(phase=Phase.PREPARED).order_by("pk"),
        past=page_of(request, known.filter(phase=Phase.OVER)),
        **(_fight(VisibleEncounter(member, running)) if running else {}),
    )


def _account(request: HttpRequest, visible: VisibleEncounter) -> HttpResponse:
    typed = re.fullmatch(r"[0-9]{1,6}", request.GET.get("from", ""))
    first = max(1, min(int(typed[0]), visible.fight.round)) if typed else 1
    last = first + ROUNDS_A_PAGE - 1
    return page(
        request,
        visible.member,
        "encounters/account.html",
        readings=account.of_rounds(visible, first if first > 1 else 0, last),
        rounds=visible.fight.round,
        earlier=max(1, first - ROUNDS_A_PAGE) if first > 1 else None,
        later=last + 1 if last < visible.fight.round else None,
        **_shown(visible),
    )


@members_only
def detail(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    if visible.fight.over:
        return _account(request, visible)
    return page(request, member, "encounters/detail.html", **_fight(visible))


@members_only
def whole_account(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return _account(request, VisibleEncounter.of(member, encounter_id))


def show_step(
    request: HttpRequest, visible: VisibleEncounter, readings: list[account.AccountLine]
) -> HttpResponse:
    """Some lines with their dice, and what this member might do about them next."""
    about = [who for reading in readings for who in reading.told.about]
    now = board.board(visible)
    return page(
        request,
        visible.member,
        "encounters/step.html",
        encounter=visible.encounter,
        readings=readings,
        board=now,
        acting=now.turn if now.turn and now.turn.is_mine and [now.turn.id] == about[:1] else None,
        concerned=[row for row in now.rows if row.id in about and row.urgent],
    )


@members_only
def line(request: HttpRequest, member: Member, encounter_id: int, line_key: str) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    # Compared as text, so that a malformed UUID gives a 404 and not an error.
    found = get_object_or_404(visible.lines(), key__iexact=line_key)
    if not (readings := account.read(visible, [found])):
        raise Http404
    return show_step(request, visible, readings)
