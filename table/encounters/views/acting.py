"""Acting for one combatant: a player for their own character, and a DM for anyone."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.access import players_only
from campaign.forms import submitted
from campaign.models import Action, Member
from campaign.rendering import changed, done, page, refused
from rules.encounter import casting
from rules.errors import Refusal
from table.encounters import account, board, play
from table.encounters.access import VisibleEncounter
from table.encounters.forms import SeenForm
from table.encounters.models import Encounter
from table.encounters.move_forms import CastingForm, MoveForm
from table.encounters.views.pages import show_step


def _casting_notice(visible: VisibleEncounter, readings: list[account.AccountLine]) -> str:
    """A message that says when a casting is due, since a sheet that starts one does not show it."""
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
        return done(request, encounter.get_absolute_url(), _casting_notice(visible, readings))
    if not HtmxDetails(request):
        return redirect("encounters:line", member.campaign_id, encounter.pk, thrown.key)
    return changed(show_step(request, visible, readings))


@players_only
def combatant(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    chosen, character = visible.get_own(who), visible.characters.get(who)
    moves = board.open_moves(visible, chosen)
    return page(
        request,
        member,
        "encounters/combatant.html",
        encounter=visible.encounter,
        row=board.row(visible, chosen, in_full=True),
        own_moves=board.buttons([move for move in moves if not move.dm_only]),
        dm_moves=board.buttons([move for move in moves if move.dm_only]),
        can_hide=chosen.hidden or not character or character.is_npc,
    )


def _form(visible: VisibleEncounter, who: str, key: str, data: QueryDict | None) -> MoveForm:
    if not (move := visible.moves(who).get(key)):
        raise Refusal(play.NOT_NOW)
    return MoveForm(data, visible, visible.scene[who], move)


def _show(
    request: HttpRequest, visible: VisibleEncounter, form: MoveForm, part: str = ""
) -> HttpResponse:
    move, forecast, obstacle = form.move, None, ""
    if form.errors.keys() <= {"faces"}:
        try:
            forecast = form.forecast()
        except Refusal as refusal:
            obstacle = refusal.message
    alike = (other for other in visible.moves(form.actor.id).values() if other.group == move.group)
    return page(
        request,
        visible.member,
        f"encounters/move.html{part}",
        encounter=visible.encounter,
        form=form,
        forecast=forecast,
        obstacle=obstacle,
        alike=list(alike) if move.group else [],
    )


@players_only
def move(
    request: HttpRequest, member: Member, encounter_id: int, who: str, move_key: str
) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    visible.get_own(who)
    try:
        form = _form(visible, who, move_key, submitted(request))
    except Refusal as refusal:
        return page(request, member, "refused.html", reason=refusal.message)
    if form.is_valid():
        with form.showing_refusals():
            act = play.move(
                member,
                form.key,
                encounter=visible.encounter,
                who=who,
                key=move_key,
                answers=form.answers,
                target=form.target,
                faces=form.cleaned_data.get("faces", ()),
            )
            return outcome(request, member, visible.encounter, act)
    return _show(request, visible, form)


@require_POST
@players_only
def odds(
    request: HttpRequest, member: Member, encounter_id: int, who: str, move_key: str
) -> HttpResponse:
    """The odds for the answers entered so far. No dice are rolled."""
    visible = VisibleEncounter.of(member, encounter_id)
    visible.get_own(who)
    try:
        form = _form(visible, who, move_key, request.POST)
    except Refusal as refusal:
        return page(request, member, "encounters/move.html#odds", obstacle=refusal.message)
    return _show(request, visible, form, "#odds" if HtmxDetails(request) else "")


@players_only
def cast(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    """Roll for a casting whose time is up."""
    visible = VisibleEncounter.of(member, encounter_id)
    caster, encounter = visible.get_own(who), visible.encounter
    try:
        if not (caster.casting and casting.is_due(visible.fight, caster)):
            raise Refusal(f"{caster.name} has nothing ready to roll.")
        check = casting.check(visible.scene, who)
    except Refusal as refusal:
        return page(request, member, "refused.html", reason=refusal.message)
    form = CastingForm(submitted(request), visible, check)
    if form.is_valid():
        with form.showing_refusals():
            faces = form.cleaned_data.get("faces", ())
            act = play.cast(member, form.key, encounter=encounter, who=who, faces=faces)
            return outcome(request, member, encounter, act)
    template = "encounters/cast.html"
    return page(request, member, template, form=form, encounter=encounter, caster=caster)


@require_POST
@players_only
def end_turn(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    visible, form = VisibleEncounter.of(member, encounter_id), SeenForm(request.POST)
    visible.get_own(who)
    if form.is_valid():
        with form.showing_refusals():
            seen = form.cleaned_data["seen"]
            act = play.end_turn(member, form.key, encounter=visible.encounter, who=who, seen=seen)
            return outcome(request, member, visible.encounter, act)
    return refused(request, member, form)
