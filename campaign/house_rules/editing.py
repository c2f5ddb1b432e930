"""The DM's panels for one entry of the rules. None of them saves: each ends in a review."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.access import dm_only
from campaign.house_rules import services
from campaign.house_rules.review import review
from campaign.models import Member
from campaign.rendering import page
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.house_rules.sections import SECTIONS
from rules.records import Named


def _find(member: Member, section: str, key: str) -> tuple[Named, Named | None]:
    """An entry as it stands, and as the game has it."""
    campaign = member.campaign
    if section not in SECTIONS or key not in SECTIONS[section].of(campaign.system.rulebook):
        raise Http404
    entries = SECTIONS[section].of
    return entries(campaign.system.rulebook)[key], entries(campaign.rules_as_shipped).get(key)


def _review(
    request: HttpRequest, member: Member, rules: HouseRules, title: str, button: str
) -> HttpResponse:
    try:
        return review(request, member, rules, title=title, button=button)
    except Refusal as refusal:
        return page(request, member, "house_rules/refused.html", title=title, reason=refusal)


def _retiring(member: Member, section: str, key: str, *, retired: bool) -> tuple[str, HouseRules]:
    entry, shipped = _find(member, section, key)
    if not SECTIONS[section].is_open:
        raise Http404
    changed = entry.model_copy(update={"retired": retired})
    return entry.name, services.current(member.campaign).with_entry(section, changed, shipped)


@dm_only
def retire(request: HttpRequest, member: Member, section: str, key: str) -> HttpResponse:
    name, rules = _retiring(member, section, key, retired=True)
    return _review(request, member, rules, f"Retire {name}", "Retire it")


@dm_only
def restore(request: HttpRequest, member: Member, section: str, key: str) -> HttpResponse:
    name, rules = _retiring(member, section, key, retired=False)
    return _review(request, member, rules, f"Bring back {name}", "Bring it back")


@dm_only
def reset(request: HttpRequest, member: Member, section: str, key: str) -> HttpResponse:
    entry, shipped = _find(member, section, key)
    rules = services.current(member.campaign).without(section, key)
    if shipped is None:
        return _review(request, member, rules, f"Delete {entry.name}", "Delete it")
    return _review(request, member, rules, f"{entry.name}: back to Tenday’s own", "Go back to it")


@dm_only
def change(request: HttpRequest, member: Member, section: str, key: str) -> HttpResponse:
    _find(member, section, key)
    if section not in ("settings", "tables"):
        raise Http404
    return redirect(f"compendium:{section[:-1]}", member.campaign_id, key)


@dm_only
def add(request: HttpRequest, member: Member, section: str) -> HttpResponse:
    raise Http404


@dm_only
def roll_table(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    raise Http404
