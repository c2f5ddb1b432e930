"""Carrying house rules from one campaign to another, as a file."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.access import dm_only, members_only
from campaign.forms import ActionForm, submitted
from campaign.house_rules import services
from campaign.house_rules.facts import comparison
from campaign.house_rules.review import review
from campaign.models import Campaign, Member
from campaign.rendering import page
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.house_rules.file import MAX_BYTES, read_rules, write_rules
from rules.house_rules.moves import Move
from rules.house_rules.sections import SECTIONS


class ImportForm(ActionForm):
    file = forms.FileField(
        label="A file of house rules",
        widget=forms.FileInput({"accept": ".toml,.txt"}),
        help_text="One that Tenday exported for this game, of up to 5 MB.",
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )


@members_only
def export(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    written = write_rules(services.current(campaign), campaign.rules_as_shipped.catalogue)
    name = slugify(f"{campaign.name[:60]} house rules", allow_unicode=True)
    saved_as = content_disposition_header(as_attachment=True, filename=f"{name}.toml") or ""
    kind = "application/toml; charset=utf-8"
    return HttpResponse(written, content_type=kind, headers={"Content-Disposition": saved_as})


def _swaps(campaign: Campaign, rules: HouseRules) -> dict[str, list[tuple[str, list[Move]]]]:
    """The entries that new rules would change, by what becomes of the table's own rule."""
    before, after = campaign.system.rulebook, services.system_under(campaign, rules).rulebook
    now, new = services.current(campaign).stored, rules.stored
    swaps: dict[str, list[tuple[str, list[Move]]]] = {"Replaces": [], "Drops": [], "Brings": []}
    for section in SECTIONS.values():
        ours, theirs = now.get(section.key, {}), new.get(section.key, {})
        olds, news = section.of(before), section.of(after)
        for key, entry in (olds | news).items():
            if ours.get(key) != theirs.get(key):
                fate = "Brings" if key not in ours else "Replaces" if key in theirs else "Drops"
                moves = [
                    Move(
                        f"The DM’s {section.called(before)}",
                        "",
                        "added" if key in news else "deleted",
                    )
                ]
                if key in olds and key in news:
                    moves = comparison(before, olds[key], after, news[key])
                swaps[fate].append((entry.name, moves))
    return {fate: entries for fate, entries in swaps.items() if entries}


def _preview(request: HttpRequest, member: Member, rules: HouseRules) -> HttpResponse:
    swaps = _swaps(member.campaign, rules)
    if not swaps:
        raise Refusal("This table has exactly these house rules already.")
    return review(
        request,
        member,
        rules,
        title="Import house rules",
        button="Import",
        template="house_rules/import_review.html",
        swaps=swaps,
    )


@dm_only
def import_(request: HttpRequest, member: Member) -> HttpResponse:
    form = ImportForm(submitted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals("file"):
            raw = form.cleaned_data["file"].read(MAX_BYTES + 1)
            rules = read_rules(raw, member.campaign.rules_as_shipped.catalogue)
            return _preview(request, member, rules)
    return page(request, member, "house_rules/import.html", form=form)
