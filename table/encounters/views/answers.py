"""How the views that change an encounter answer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from campaign.forms import ActionForm
from campaign.models import Action, Member
from campaign.rendering import changed, done, page
from table.encounters import account
from table.encounters.access import VisibleEncounter
from table.encounters.models import Encounter
from table.encounters.views.pages import show_step


def _begun(visible: VisibleEncounter, readings: list[account.AccountLine]) -> str:
    """A casting may be begun from the sheet, which shows nothing of it."""
    about = (visible.scene[who] for reading in readings for who in reading.told.about[:1])
    for each in about:
        if each.casting and each.id in visible.readable:
            return (
                f"{each.casting.title} is rolled on {each.name}’s turn in round {each.casting.due}."
            )
    return ""


def outcome(
    request: HttpRequest, member: Member, encounter: Encounter, act: Action
) -> HttpResponse:
    """Show the dice that an action threw. If it threw none, the page itself says enough."""
    visible = VisibleEncounter.of(member, encounter.pk)
    readings = account.read(visible, visible.lines().filter(step__action=act))
    thrown = next((r for r in readings if r.told.throws or r.card), None)
    if not thrown:
        return done(request, encounter.get_absolute_url(), _begun(visible, readings))
    if not HtmxDetails(request):
        return redirect("encounters:line", member.campaign_id, encounter.pk, thrown.key)
    return changed(show_step(request, visible, readings))


def refused(request: HttpRequest, member: Member, form: ActionForm) -> HttpResponse:
    """Say why a button did nothing. The page behind is likely out of date, so it follows."""
    return changed(page(request, member, "refused.html", form=form))
