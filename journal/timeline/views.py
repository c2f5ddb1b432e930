from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.access import members_only
from campaign.models import Member
from campaign.rendering import page
from journal.timeline.forms import TimelineFilterForm
from journal.timeline.paging import timeline_page


@require_safe
@members_only
def timeline(request: HttpRequest, member: Member) -> HttpResponse:
    filters = TimelineFilterForm(request.GET, member)
    kinds = filters.chosen_kinds
    listing = timeline_page(member, filters.window, kinds, request.GET.get("before", ""))
    return page(request, member, "timeline/timeline.html", filters=filters, listing=listing)
