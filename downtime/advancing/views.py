from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from calendar_app import clock
from calendar_app.access import advances_of, get_advance
from calendar_app.editor import drafts
from calendar_app.editor.change import Change
from calendar_app.editor.forms import ConfirmCalendarForm
from campaign.access import dm_only
from campaign.forms import submitted
from campaign.models import Action, Member
from campaign.rendering import changed, done, page
from characters.history.forms import UndoForm
from characters.history.undoing import left_behind, preview_undo
from downtime.advancing import services
from downtime.advancing.forms import AdvanceForm
from downtime.advancing.participant import Perilous
from downtime.advancing.participants import participants
from downtime.advancing.preview import choices, look_ahead

PANEL = "downtime/advance.html"


@dm_only
def advance(request: HttpRequest, member: Member) -> HttpResponse:
    form = AdvanceForm(submitted(request), member.campaign)
    if form.is_valid():
        asked = {name: form.cleaned_data[name] for name in ("days", "from_day", "accepted")}
        with form.showing_refusals():
            try:
                act = services.advance(member, form.key, place=form.chosen_place, **asked)
            except Perilous as found:
                return page(request, member, "downtime/perils.html", form=form, perils=found.perils)
            if act.party_report.has_stop():
                return redirect(act.campaign)
            on_road = form.chosen_place == "road"
            return _moved(request, act, ["The party is on the road."] if on_road else [])
        # Another DM may have moved the date while this request waited for the lock.
        member.campaign.refresh_from_db()
    response = _panel(request, member, form, PANEL)
    return changed(response) if form.non_field_errors() else response


@require_POST
@dm_only
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    form = AdvanceForm(request.POST, member.campaign)
    alone = HtmxDetails(request).target == "ahead"
    return _panel(request, member, form, f"{PANEL}#ahead" if alone else PANEL)


@dm_only
def undo(request: HttpRequest, member: Member, advance_id: int) -> HttpResponse:
    advance = get_advance(member, advance_id)
    form = UndoForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            also = form.cleaned_data["also"]
            act = services.undo_advance(member, form.key, advance_id=advance.pk, also=also)
            return _moved(request, act, left_behind(act))
    is_latest = advance == advances_of(member.campaign).standing().first()
    context = {"advance": advance, "preview": is_latest and preview_undo(advance.action)}
    response = page(request, member, "downtime/undo.html", form=form, **context)
    return changed(response) if form.non_field_errors() else response


@dm_only
def change_calendar(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if not (draft := drafts.kept(request, campaign)):
        return redirect("calendar:edit", campaign.pk)
    form = ConfirmCalendarForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            seen = form.cleaned_data["seen"]
            act = services.change_calendar(member, form.key, draft=draft, seen=seen)
            drafts.discard(request, campaign)
            return _moved(request, act)
        campaign.refresh_from_db()
    change = Change(member, draft)
    warnings = [warning for each in participants() for warning in each.calendar_warnings(change)]
    context = {"change": change, "warnings": [*change.warnings, *warnings]}
    return page(request, member, "calendar/editor/review.html", form=form, **context)


def _panel(request: HttpRequest, member: Member, form: AdvanceForm, template: str) -> HttpResponse:
    """Until the DM says how far, the preview reaches as far as the longest quick choice."""
    quick = choices(member)
    furthest = max((choice.days_to_go for choice in quick.values()), default=1)
    days = form.cleaned_data["days"] if form.is_valid() else furthest
    context = {
        "form": form,
        "choices": quick,
        "preview": look_ahead(member, days, form.chosen_place),
        "latest": advances_of(member.campaign).standing().first(),
        "alone": template != PANEL,
    }
    return page(request, member, template, **context)


def _moved(request: HttpRequest, act: Action, remarks: Sequence[str] = ()) -> HttpResponse:
    url = reverse("calendar:year", args=[act.campaign_id])
    return done(request, url, " ".join([f"It is now {clock.today(act.campaign)}.", *remarks]))
