from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from calendar_app.access import advances_of, get_advance
from campaign.access import members_only, players_only
from campaign.forms import ActionForm
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import done, page, refused
from characters.access import CHARACTER
from downtime.reports import access, combined, diary_chunks, services
from downtime.reports.models import DiaryChunk


@members_only
def party(request: HttpRequest, member: Member, advance_id: int) -> HttpResponse:
    advance = get_advance(member, advance_id)
    party_report = access.party_reports(member).filter(action=advance.action).first()
    report = combined.of_advance(member, party_report) if party_report else None
    can_undo = member.can_run and advance == advances_of(member.campaign).standing().first()
    context = {"advance": advance, "combined": report, "can_undo": can_undo}
    return page(request, member, "downtime/report.html", **context)


@require_POST
@players_only
def mark_read(request: HttpRequest, member: Member, advance_id: int) -> HttpResponse:
    party_report = access.get_party_report(member, advance_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.mark_read(member, form.key, through=party_report)
            return done(request, member.campaign.get_absolute_url())
    return refused(request, member, form)


@members_only
def of_character(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = CHARACTER.get(member, character_id)
    reports = page_of(request, character.reports.select_related("party_report__action__advance"))
    return page(request, member, "downtime/reports.html", character=character, reports=reports)


@members_only
def dice(request: HttpRequest, member: Member, advance_id: int, character_id: int) -> HttpResponse:
    character = CHARACTER.get(member, character_id)
    party_report = access.get_party_report(member, advance_id)
    diary = DiaryChunk.objects.filter(report__character=character).order_by("first_day")
    written = diary.filter(report__party_report=party_report)
    starts = list(written.values_list("first_day", flat=True))
    asked = (day for day in starts if str(day) == request.GET.get("from"))
    start = next(asked, starts[0] if starts else party_report.first_day)
    # Earlier and Later lead into the advances before and after this one.
    pages = diary.values(day=F("first_day"), advance=F("report__party_report__action__advance"))
    context = {
        "character": character,
        "party_report": party_report,
        "starts": starts,
        "start": start,
        "earlier": pages.filter(first_day__lt=start).last(),
        "later": pages.filter(first_day__gt=start).first(),
        "days": diary_chunks.read(written.get(first_day=start).packed) if starts else [],
    }
    return page(request, member, "downtime/dice.html", **context)
