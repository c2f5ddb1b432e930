"""Making calls, and looking at them."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.access import dm_only, members_only, players_only
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import changed, page
from rules.expressions.physical import opening_dice
from table.calls import access, boards, groups, previews, services
from table.calls.forms import CallForm, GroupForm, TermsForm
from table.calls.models import Call, RequestStatus
from table.checks.roll_mode import ask_for

PAGE_SIZE = 12


@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    """The latest calls. Those that still wait come first, however old they are."""
    visible = access.visible_calls(member)
    waiting = access.visible_roll_requests(member).filter(standing=RequestStatus.WAITING)
    calls = page_of(request, visible, PAGE_SIZE)
    listed = Q(pk__in=[call.pk for call in calls.rows])
    if calls.is_first:
        listed |= Q(pk__in=waiting.values("call"))
    shown = boards.boards(member, list(visible.filter(listed).order_by("-pk")))
    # Sort by what the member can see, or a blind contest's position would reveal that it waits.
    shown = [board for board in shown if board.waiting or board.call in calls.rows]
    shown.sort(key=lambda board: not board.waiting)
    return page(request, member, "calls/index.html", calls=calls, boards=shown)


@members_only
def detail(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    return boards.show(request, member, access.CALL.get(member, call_id))


@dm_only
def new(request: HttpRequest, member: Member) -> HttpResponse:
    form = CallForm(submitted(request), member, request.GET)
    if form.is_valid():
        with form.showing_refusals():
            act = services.call_for(
                member,
                form.key,
                characters=form.cleaned_data["characters"],
                attempt=form.attempt,
                title=form.titles[form.attempt.what],
                audience=form.audience,
                note=form.cleaned_data["note"],
            )
            return boards.show_new(request, member, act)
    return _form(request, member, "new", form, previews.of_call(form))


def _form(
    request: HttpRequest,
    member: Member,
    name: str,
    form: TermsForm,
    chances: list[previews.CharacterOdds],
) -> HttpResponse:
    """Render a form that starts a call, or the fragment of it that htmx asks for."""
    part = HtmxDetails(request).target
    template = (
        f"calls/terms.html#{part}" if part in ("call-terms", "chances") else f"calls/{name}.html"
    )
    odds_url = reverse(f"calls:{name}_odds", args=[member.campaign_id])
    if chances and chances[0].check and "faces" in form.fields:
        ask_for(form, opening_dice(chances[0].check.roll))
    context = {
        "form": form,
        "chances": chances,
        "difficulty_choice": previews.difficulty_choice(form, chances),
    }
    return page(request, member, template, odds_url=odds_url, **context)


@require_POST
@dm_only
def new_odds(request: HttpRequest, member: Member) -> HttpResponse:
    form = CallForm(request.POST, member, request.GET)
    return _form(request, member, "new", form, previews.of_call(form))


@players_only
def group(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.campaign.system.groups.summary:
        reason = "In this game everyone rolls for themselves. The DM can call for a roll from all."
        return page(request, member, "refused.html", reason=reason)
    form = GroupForm(submitted(request), member, request.GET)
    if form.is_valid():
        with form.showing_refusals():
            act = groups.roll_together(
                member,
                form.key,
                group=form.group,
                attempt=form.attempt,
                opponents=form.cleaned_data["opponents"],
                faces=form.cleaned_data.get("faces", ()),
                audience=form.audience,
                note=form.cleaned_data["note"],
            )
            return boards.show_new(request, member, act)
    return _form(request, member, "group", form, previews.of_group(form))


@require_POST
@players_only
def group_odds(request: HttpRequest, member: Member) -> HttpResponse:
    form = GroupForm(request.POST, member, request.GET)
    return _form(request, member, "group", form, previews.of_group(form))


def reload_board(request: HttpRequest, call: Call) -> HttpResponse:
    """Respond to a board's button. With htmx, the board stays open and reloads itself."""
    return changed(HttpResponse(status=204)) if HtmxDetails(request) else redirect(call)


@require_POST
@dm_only
def rest(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    call, form = access.CALL.get(member, call_id), ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.answer_rest(member, form.key, call=call)
            return reload_board(request, call)
    return page(request, member, "refused.html", form=form)


@require_POST
@players_only
def cancel(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    call, form = access.OWN_CALL.get(member, call_id), ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.cancel(member, form.key, call=call)
            return reload_board(request, call)
    return page(request, member, "refused.html", form=form)
