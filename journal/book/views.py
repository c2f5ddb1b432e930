from uuid import uuid5

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calendar_app import clock
from calendar_app.events import agenda
from calendar_app.forms import YearForm
from calendar_app.layout import YearLayout
from campaign.access import members_only
from campaign.forms import submitted
from campaign.jobs.services import start
from campaign.models import Member
from campaign.rendering import page
from characters.printing.printout import file_name
from characters.printing.views import paper_for, pdf_response
from journal.book.chronicle import make_book
from journal.book.contents import printable_pages
from journal.book.forms import BookForm
from journal.book.year import year_pdf
from journal.timeline.sources import public_viewer


@members_only
def chronicle(request: HttpRequest, member: Member) -> HttpResponse:
    form = BookForm(submitted(request), member=member)
    if form.is_valid():
        choices = {"paper": form.cleaned_data["paper"], "for_everyone": form.for_everyone}
        # The key includes the revision, so resending the form after an edit makes a new book.
        key = uuid5(form.key, str(member.campaign.revision))
        with form.showing_refusals():
            return redirect(start(member, key, "The chronicle as a book", make_book, **choices))
    has_pages = printable_pages(member).exists()
    return page(request, member, "book/order.html", form=form, has_pages=has_pages)


@require_safe
@never_cache
@members_only
def year(request: HttpRequest, member: Member) -> HttpResponse:
    today = clock.today(member.campaign)
    form = YearForm(request.GET, calendar=today.calendar)
    if not form.is_valid():
        raise BadRequest(form.errors["year"][0])
    shown = form.year_or(today.year)
    days = today.calendar.days_of(shown)
    edition = request.GET.get("edition", "own")
    if edition not in ("own", "players"):
        raise BadRequest("The edition can be own or players.")
    reader = member if edition == "own" else public_viewer(member.campaign)
    layout = YearLayout(today, shown, agenda.between(reader, days[0], days[-1]))
    pdf = year_pdf(layout, member.campaign.name, paper_for(request))
    return pdf_response(pdf, file_name(f"{member.campaign} – year {shown}"))
