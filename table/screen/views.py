"""The DM's screen: the whole party on one page."""

from django.core.cache import cache
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.access import dm_only
from campaign.digests import fingerprint
from campaign.forms import ActionForm
from campaign.models import Member
from campaign.rendering import done, page, refused
from characters import access
from characters.history.undoing import left_behind
from characters.models import Character, Entry, Status
from characters.points import services
from characters.points.awards import AWARD, latest_awards
from rules.formats.typed_stats import warnings_about
from rules.names import either
from table.calls.access import RosterWithCalls, waiting_for
from table.log.lines import latest
from table.screen import party
from table.screen.forms import AbilityForm, QuickAwardForm

LATEST_AWARDS = 3
LATEST_ROLLS = 6
NPCS_IN_FULL = 6
"""Working out a sheet takes milliseconds, and a long campaign gathers hundreds of NPCs."""


def _screen_url(member: Member) -> str:
    return reverse("screen:index", args=[member.campaign_id])


def _for_review(waiting: list[Character]) -> list[tuple[Character, int, list[str]]]:
    """Each character with its latest ledger entry's id and its warnings.

    The id lets an approval be refused if the sheet has changed since.
    """
    entries = Entry.objects.filter(character__in=waiting).values_list("character")
    seen = dict(entries.annotate(Max("pk"))) if waiting else {}
    return [(who, seen.get(who.pk, 0), _warnings(who)) for who in waiting]


def _warnings(who: Character) -> list[str]:
    key = fingerprint(f"warnings_about {who.campaign.cache_key} {who.cache_key}")
    return cache.get_or_set(key, lambda: warnings_about(who.campaign.system, who.state)) or []


@dm_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    roster, rulebook = RosterWithCalls(member), member.campaign.system.rulebook
    npcs = [tile.character for tile in roster.npcs]
    newest = sorted(npcs, key=lambda npc: -npc.pk)[:NPCS_IN_FULL]
    rows = [party.PartyRow(tile.character) for tile in roster.party]
    context = {
        "rolling": request.GET.get("tap") == "roll",
        "columns": party.columns(rulebook),
        "rows": rows,
        "has_flaws": any(row.flaws() for row in rows),
        "panels": member.campaign.system.party_panels([row.as_actor for row in rows]),
        "waiting": _for_review(roster.to_approve),
        "amounts": rulebook.screen.awards,
        "awards": latest_awards(member.campaign, LATEST_AWARDS),
        "npcs": [party.PartyRow(npc) for npc in newest],
        "older_npcs": [npc for npc in npcs if npc not in newest],
        "roll_requests": waiting_for(member) if roster.anyone_is_called else (),
        "lines": latest(member, LATEST_ROLLS),
    }
    return page(request, member, "screen/index.html", **context)


@dm_only
def best(request: HttpRequest, member: Member) -> HttpResponse:
    form = AbilityForm(request.GET, member.campaign.system.rulebook)
    ability = form.cleaned_data["name"] if form.is_valid() else None
    playing = access.known_characters(member).filter(status=Status.PLAYING, is_npc=False)
    places = party.ranking(playing, ability) if ability else []
    part = "#ranking" if HtmxDetails(request).target == "ranking" else ""
    able = any(place.score.can_roll for place in places)
    context = {"form": form, "ability": ability, "places": places, "can_be_called": able}
    return page(request, member, f"screen/best.html{part}", **context)


@require_POST
@dm_only
def award(request: HttpRequest, member: Member) -> HttpResponse:
    form = QuickAwardForm(request.POST, member)
    if form.is_valid():
        with form.showing_refusals():
            points, reason, to = (form.cleaned_data[name] for name in ("points", "reason", "to"))
            services.award(member, form.key, characters=to, points=points, reason=reason)
            whom = either(map(str, to), "and")
            return done(request, _screen_url(member), f"{points} awarded to {whom}.")
    return refused(request, member, form)


@require_POST
@dm_only
def take_back(request: HttpRequest, member: Member, award_id: int) -> HttpResponse:
    given = AWARD.get(member, award_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            act = services.take_back(member, form.key, given=given)
            message = " ".join(["The award is undone.", *left_behind(act)])
            return done(request, _screen_url(member), message)
    return refused(request, member, form)
