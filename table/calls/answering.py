"""Views that show a waiting roll request and answer it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.access import members_only, players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import changed, page
from table.calls import access, boards, services
from table.calls.forms import AnswerForm
from table.calls.models import RollRequest
from table.calls.prompts import prompt
from table.calls.views import reload_board


@members_only
def slot(request: HttpRequest, member: Member) -> HttpResponse:
    waiting = access.popping_up(member)
    prompts = [
        (prompt(member, roll_request), AnswerForm(None, member, roll_request))
        for roll_request in waiting
    ]
    shown = [(each.roll_request.pk, each, list(form.fields)) for each, form in prompts]
    version = boards.version_of(shown) if shown else ""
    if HtmxDetails(request) and request.GET.get("seen") == version:
        return HttpResponse(status=204)
    context = {"prompts": prompts, "version": version, "is_fetched": True}
    return page(request, member, "calls/slot.html#waiting", **context)


def _in_pop_up(request: HttpRequest) -> bool:
    return (HtmxDetails(request).target or "").startswith("roll_request-")


def _answered(request: HttpRequest, member: Member, roll_request: RollRequest) -> HttpResponse:
    if _in_pop_up(request):
        [board] = boards.boards(member, [roll_request.call])
        [place] = (place for place in board.places if place.roll_request == roll_request)
        return changed(page(request, member, "calls/answered.html", board=board, place=place))
    if HtmxDetails(request).trigger == "answer-form":
        return changed(boards.show(request, member, roll_request.call))
    return reload_board(request, roll_request.call)


@players_only
def answer(request: HttpRequest, member: Member, roll_request_id: int) -> HttpResponse:
    roll_request = access.OWN_ROLL_REQUEST.get(member, roll_request_id)
    if request.method != "POST" and not roll_request.is_waiting:
        return redirect(roll_request)
    form = AnswerForm(submitted(request), member, roll_request)
    if form.is_valid():
        with form.showing_refusals():
            faces = form.cleaned_data.get("faces", ())
            services.answer(
                member, form.key, roll_request=roll_request, answers=form.answers, faces=faces
            )
            return _answered(request, member, roll_request)
    template = "calls/prompt.html" if _in_pop_up(request) else "calls/answer.html"
    return page(
        request, member, template, form=form, prompt=prompt(member, roll_request, form.answers)
    )


@require_POST
@players_only
def odds(request: HttpRequest, member: Member, roll_request_id: int) -> HttpResponse:
    """The odds for the answers entered so far. No dice are rolled."""
    roll_request = access.OWN_ROLL_REQUEST.get(member, roll_request_id)
    answers = AnswerForm(request.POST, member, roll_request).answers
    return page(
        request, member, "calls/prompt.html#odds", prompt=prompt(member, roll_request, answers)
    )
