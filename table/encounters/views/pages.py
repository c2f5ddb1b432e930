"""What there is to read: the fight under way, those past, and their accounts."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import members_only
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import page
from table.encounters import access, account, board
from table.encounters.access import Sight
from table.encounters.models import Phase

ROUNDS_A_PAGE = 20


def _shown(sight: Sight) -> dict[str, object]:
    steps = sight.encounter.steps.defer("before").order_by("pk")
    return {
        "encounter": sight.encounter,
        "last_step": steps.last() if sight.member.can_run else None,
    }


def _fight(sight: Sight) -> dict[str, object]:
    latest = account.of_rounds(sight, sight.fight.round - 2, sight.fight.round)
    return _shown(sight) | {"board": board.board(sight), "readings": latest[::-1]}


@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    """The fight under way is shown here, so that one which begins appears by itself."""
    running, known = access.running(member), access.encounters(member).defer("data")
    return page(
        request,
        member,
        "encounters/index.html",
        prepared=known.filter(phase=Phase.PREPARED).order_by("pk"),
        past=page_of(request, known.filter(phase=Phase.OVER)),
        **(_fight(Sight(member, running)) if running else {}),
    )


def _account(request: HttpRequest, sight: Sight) -> HttpResponse:
    typed = re.fullmatch(r"[0-9]{1,6}", request.GET.get("from", ""))
    first = max(1, min(int(typed[0]), sight.fight.round)) if typed else 1
    last = first + ROUNDS_A_PAGE - 1
    return page(
        request,
        sight.member,
        "encounters/account.html",
        readings=account.of_rounds(sight, first if first > 1 else 0, last),
        rounds=sight.fight.round,
        earlier=max(1, first - ROUNDS_A_PAGE) if first > 1 else None,
        later=last + 1 if last < sight.fight.round else None,
        **_shown(sight),
    )


@members_only
def detail(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    sight = Sight.of(member, encounter_id)
    if sight.fight.over:
        return _account(request, sight)
    return page(request, member, "encounters/detail.html", **_fight(sight))


@members_only
def whole_account(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return _account(request, Sight.of(member, encounter_id))


def show_step(
    request: HttpRequest, sight: Sight, readings: list[account.AccountLine]
) -> HttpResponse:
    """Some lines with their dice, and what this member might do about them next."""
    about = [who for reading in readings for who in reading.told.about]
    now = board.board(sight)
    return page(
        request,
        sight.member,
        "encounters/step.html",
        encounter=sight.encounter,
        readings=readings,
        board=now,
        acting=now.turn if now.turn and now.turn.is_mine and [now.turn.id] == about[:1] else None,
        concerned=[row for row in now.rows if row.id in about and row.urgent],
    )


@members_only
def line(request: HttpRequest, member: Member, encounter_id: int, line_key: str) -> HttpResponse:
    sight = Sight.of(member, encounter_id)
    # Compared as text, so that what is no UUID at all is merely not found.
    found = get_object_or_404(sight.lines(), key__iexact=line_key)
    if not (readings := account.read(sight, [found])):
        raise Http404
    return show_step(request, sight, readings)
