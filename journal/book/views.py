from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calendar_app import clock
from calendar_app.almanac import Almanac
from calendar_app.events import agenda
from campaign.access import members_only
from campaign.forms import submitted
from campaign.jobs.services import start
from campaign.models import Member
from campaign.rendering import page
from journal.book.chronicle import make_book
from journal.book.contents import printable_pages
from journal.book.forms import BookForm, YearPageForm
from journal.book.names import file_name
from journal.book.year import year_pdf


@members_only
def chronicle(request: HttpRequest, member: Member) -> HttpResponse:
    form = BookForm(submitted(request), member=member)
    if form.is_valid():
        choices = {"paper": form.cleaned_data["paper"], "for_everyone": form.for_everyone}
        return redirect(start(member, form.key, "The chronicle as a book", make_book, **choices))
    has_pages = printable_pages(member).exists()
    return page(request, member, "book/order.html", form=form, has_pages=has_pages)


@require_safe
@never_cache
@members_only
def year(request: HttpRequest, member: Member) -> HttpResponse:
    today = clock.today(member.campaign)
    form = YearPageForm(request.GET, calendar=today.calendar)
    if not form.is_valid():
        raise BadRequest(" ".join(str(error) for field in form for error in field.errors))
    shown = form.year_or(today.year)
    days = today.calendar.days_of(shown)
    almanac = Almanac(today, shown, agenda.between(member, days[0], days[-1]))
    pdf = year_pdf(almanac, member.campaign.name, form.cleaned_data["paper"])
    name = file_name(member.campaign, f"year {'minus ' * (shown < 0)}{abs(shown)}")
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(pdf, content_type="application/pdf", headers=headers)
