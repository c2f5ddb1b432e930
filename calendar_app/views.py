from django.http import HttpRequest, HttpResponse

from calendar_app import clock
from calendar_app.access import advances_of
from calendar_app.almanac import Almanac
from calendar_app.forms import YearForm
from campaign.access import members_only
from campaign.models import Member
from campaign.rendering import page

RECENT_ADVANCES = 6


@members_only
def year(request: HttpRequest, member: Member) -> HttpResponse:
    today = clock.today(member.campaign)
    form = YearForm(request.GET, calendar=today.calendar)
    almanac = Almanac(today, form.year_or(today.year))
    advances = advances_of(member.campaign).standing()[:RECENT_ADVANCES]
    return page(
        request, member, "calendar/year.html", form=form, almanac=almanac, advances=advances
    )
