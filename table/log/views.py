from django.http import HttpRequest, HttpResponse

from campaign.access import members_only
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import page
from table.dicebox.forms import MessageForm, ThrowForm
from table.log import lines
from table.log.filters import LogFilterForm
from table.log.tallies import LATEST, tallies


@members_only
def log(request: HttpRequest, member: Member) -> HttpResponse:
    filters = LogFilterForm(request.GET, member)
    listing = page_of(request, filters.narrowed(lines.log_events(member)))
    context = {
        "filters": filters,
        "listing": listing,
        "lines": list(lines.lines_of(member, listing.rows)),
    }
    if member.can_play:
        context["box"] = ThrowForm.as_last_used(member, auto_id="box_%s")
        context["talk"] = MessageForm(auto_id="talk_%s")
    return page(request, member, "rolls/log.html", **context)


@members_only
def fairness(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "log/fairness.html", rollers=tallies(member), latest=LATEST)
