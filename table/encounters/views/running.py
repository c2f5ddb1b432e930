"""What only a DM does: who is in an encounter, its rounds, its end, and taking a step back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import dm_only
from campaign.deleting import DAYS_KEPT
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.rendering import done, page, refused
from characters.history.undoing import left_behind
from table.encounters import access, board, play, services
from table.encounters.access import VisibleEncounter
from table.encounters.forms import CombatantForm, EncounterForm, HidingForm, NewcomersForm, SeenForm
from table.encounters.models import Encounter, Phase


@dm_only
def new(request: HttpRequest, member: Member) -> HttpResponse:
    form = EncounterForm(submitted(request), member)
    if form.is_valid():
        with form.showing_refusals():
            name = form.cleaned_data["name"]
            act = services.prepare(member, form.key, name=name, newcomers=form.newcomers)
            made = Encounter.objects.filter(steps__action=act).first()
            return redirect(made or reverse("encounters:index", args=[member.campaign_id]))
    return page(request, member, "encounters/newcomers.html", form=form)


@dm_only
def add(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    present = [c for who, c in visible.characters.items() if who in visible.scene.present]
    form, encounter = NewcomersForm(submitted(request), member, present), visible.encounter
    if form.is_valid():
        with form.showing_refusals():
            services.add(member, form.key, encounter=encounter, newcomers=form.newcomers)
            return done(request, encounter.get_absolute_url())
    return page(request, member, "encounters/newcomers.html", form=form, encounter=encounter)


@dm_only
def edit(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    visible = VisibleEncounter.of(member, encounter_id)
    combatant, encounter = visible.get_own(who), visible.encounter
    form = CombatantForm(submitted(request), combatant)
    if form.is_valid():
        with form.showing_refusals():
            typed = {key: form.cleaned_data[key] for key in ("name", "side", "initiative", "out")}
            services.revise(member, form.key, encounter=encounter, who=who, **typed)
            return done(request, encounter.get_absolute_url())
    template = "encounters/edit.html"
    return page(request, member, template, form=form, encounter=encounter, combatant=combatant)


@require_POST
@dm_only
def hide(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    encounter, form = access.ENCOUNTER.get(member, encounter_id), HidingForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            hidden = form.cleaned_data["hidden"]
            services.set_hidden(member, form.key, encounter=encounter, who=who, hidden=hidden)
            return done(request, encounter.get_absolute_url())
    return refused(request, member, form)


@require_POST
@dm_only
def remove(request: HttpRequest, member: Member, encounter_id: int, who: str) -> HttpResponse:
    encounter, form = access.ENCOUNTER.get(member, encounter_id), ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.remove(member, form.key, encounter=encounter, who=who)
            return done(request, encounter.get_absolute_url())
    return refused(request, member, form)


@require_POST
@dm_only
def next_round(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter, form = access.ENCOUNTER.get(member, encounter_id), SeenForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            play.next_round(member, form.key, encounter=encounter, seen=form.cleaned_data["seen"])
            return done(request, encounter.get_absolute_url())
    return refused(request, member, form)


@require_POST
@dm_only
def take_back(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter, form = access.ENCOUNTER.get(member, encounter_id), SeenForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            step_id = form.cleaned_data["seen"]
            act = services.take_back(member, form.key, encounter=encounter, step_id=step_id)
            message = " ".join(["Taken back.", *left_behind(act)])
            return done(request, encounter.get_absolute_url(), message)
    return refused(request, member, form)


@dm_only
def end(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter, form = access.ENCOUNTER.get(member, encounter_id), ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.end(member, form.key, encounter=encounter)
            if encounter.phase == Phase.PREPARED:
                messages.success(request, f"{encounter} is in Recently deleted.")
                return redirect("encounters:index", member.campaign_id)
            return redirect(encounter)
    rows = board.board(VisibleEncounter(member, encounter)).rows
    waiting = [(row, button) for row in rows for button in row.urgent]
    context = {"form": form, "encounter": encounter, "waiting": waiting, "days": DAYS_KEPT}
    return page(request, member, "encounters/end.html", **context)
