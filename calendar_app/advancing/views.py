from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from calendar_app import clock, services
from calendar_app.access import advances_of, get_advance
from calendar_app.advancing.forms import AdvanceForm
from campaign.access import dm_only
from campaign.forms import ActionForm, submitted
from campaign.models import Action, Member
from campaign.rendering import changed, done, page


@dm_only
def advance(request: HttpRequest, member: Member) -> HttpResponse:
    form = AdvanceForm(submitted(request))
    if form.is_valid():
        days, from_day = form.cleaned_data["days"], form.cleaned_data["from_day"]
        with form.showing_refusals():
            return _moved(request, services.advance(member, form.key, days=days, from_day=from_day))
        # Another DM may have moved the date while this request waited for the lock.
        member.campaign.refresh_from_db()
    choices = clock.usual_advances(member.campaign)
    latest = advances_of(member.campaign).standing().first()
    response = page(
        request, member, "calendar/advance.html", form=form, choices=choices, latest=latest
    )
    return changed(response) if form.non_field_errors() else response


@dm_only
def undo(request: HttpRequest, member: Member, advance_id: int) -> HttpResponse:
    advance = get_advance(member, advance_id)
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            return _moved(request, services.undo_advance(member, form.key, advance_id=advance.pk))
    response = page(request, member, "calendar/undo.html", form=form, advance=advance)
    return changed(response) if form.non_field_errors() else response


def _moved(request: HttpRequest, act: Action) -> HttpResponse:
    url = reverse("calendar:year", args=[act.campaign_id])
    return done(request, url, f"It is now {clock.today(act.campaign)}.")
