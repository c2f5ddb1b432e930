from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from calendar_app import access, clock, day_sections, time_of_day
from calendar_app.events import agenda
from calendar_app.fields import describe_typed_day
from calendar_app.forms import ConverterForm, FindDayForm, TimeForm, YearForm
from calendar_app.layout import PeriodLayout, YearLayout, neighbours
from campaign.access import dm_only, members_only
from campaign.models import Member
from campaign.rendering import done, page, refused
from rules.errors import Refusal

RECENT_ADVANCES = 6


@members_only
def year(request: HttpRequest, member: Member) -> HttpResponse:
    today = clock.today(member.campaign)
    form = YearForm(request.GET, calendar=today.calendar)
    shown = form.year_or(today.year)
    days = today.calendar.days_of(shown)
    layout = YearLayout(today, shown, agenda.between(member, days[0], days[-1]))
    advances = access.advances_of(member.campaign).standing()[:RECENT_ADVANCES]
    context = {"layout": layout, "advances": advances, "coming": agenda.coming(member)}
    return page(request, member, "calendar/year.html", form=form, **context)


@members_only
def period(request: HttpRequest, member: Member, day: int) -> HttpResponse:
    """The season, month or festival that holds a day."""
    date = access.get_date(member, day)
    days = date.span.days
    period_layout = PeriodLayout(
        date.calendar.date(days[0]), agenda.between(member, days[0], days[-1])
    )
    around = neighbours(date.calendar, days)
    return page(request, member, "calendar/period.html", period_layout=period_layout, **around)


@members_only
def day(request: HttpRequest, member: Member, day: int) -> HttpResponse:
    date = access.get_date(member, day)
    context = {
        "date": date,
        "occurrences": agenda.between(member, day, day),
        "sections": day_sections.of_day(member, day),
        **neighbours(date.calendar, range(day, day + 1)),
    }
    return page(request, member, "calendar/day.html", **context)


@members_only
def find_day(request: HttpRequest, member: Member) -> HttpResponse:
    form = FindDayForm(request.GET or None, campaign=member.campaign)
    if form.is_valid():
        return redirect("calendar:day", member.campaign_id, form.cleaned_data["date"])
    return page(request, member, "calendar/find_day.html", form=form)


@members_only
def reading(request: HttpRequest, member: Member) -> HttpResponse:
    """The live preview of a date field. The request has only that field, under any name."""
    text = "".join(request.GET.dict().values()).strip()
    try:
        context = {"reading": text and describe_typed_day(member.campaign, text)}
    except Refusal as refusal:
        context = {"problem": refusal.message}
    return page(request, member, "calendar/day_input.html#reading", **context)


@members_only
def convert(request: HttpRequest, member: Member) -> HttpResponse:
    today = clock.today(member.campaign)
    form = ConverterForm(request.GET or {"number": today.year}, calendar=today.calendar)
    layout = YearLayout(today, form.cleaned_data["year"]) if form.is_valid() else None
    return page(request, member, "calendar/convert.html", form=form, layout=layout)


@require_POST
@dm_only
def set_time(request: HttpRequest, member: Member) -> HttpResponse:
    form = TimeForm(request.POST)
    if form.is_valid():
        part, seen = form.cleaned_data["part"], form.cleaned_data["day"]
        with form.showing_refusals():
            act = time_of_day.set_time(member, form.key, part=part, day=seen)
            return done(request, reverse("calendar:day", args=[member.campaign_id, act.day]))
    return refused(request, member, form)
