from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import dm_only, players_only
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.rendering import done, page, refused
from characters import access
from characters.entry import forms, services
from characters.notes import moved_passages_message
from rules.errors import Refusal
from rules.formats.typed_stats import warnings_about


@players_only
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    form = forms.EnterForm(submitted(request), member)
    if form.is_valid():
        data = form.cleaned_data
        player = data.get("player", {})
        with form.showing_refusals():
            act = services.enter(
                member, form.key, name=data["name"], state=form.state, notes=data["notes"], **player
            )
            if moved := moved_passages_message(data["notes"]):
                messages.success(request, moved)
            return redirect(act.entries.get().character)
    return page(request, member, "characters/enter.html", form=form)


@require_POST
@players_only
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    """What has been typed so far, worked out. It saves nothing."""
    form = forms.EnterForm(request.POST, member)
    problems = [error for name in ("traits", "skills", "equipment") for error in form[name].errors]
    context: dict[str, Any] = {"problems": problems}
    if not any(field.errors for field in form.stat_fields()):
        system = member.campaign.system
        context |= {"sheet": system.sheet(form.state), "faults": warnings_about(system, form.state)}
    return page(request, member, "characters/enter.html#preview", **context)


def _amend(
    request: HttpRequest, member: Member, form: forms.ReviseForm, save: Callable[[], object]
) -> HttpResponse:
    if form.is_valid():
        try:
            save()
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
            if isinstance(refusal, services.SheetClash):
                form.data = request.POST.dict() | {"clash": refusal.theirs, "overwrite": ""}
        else:
            messages.success(request, "Saved.")
            return redirect(form.character)
    return page(request, member, "characters/enter.html", form=form, character=form.character)


@players_only
def revise(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    if character.is_built:
        return redirect("characters:build", member.campaign_id, character.pk)
    form = forms.ReviseForm(submitted(request), member, character)
    return _amend(request, member, form, lambda: services.revise(member, form.key, **form.changes))


@dm_only
def correct(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    form = forms.CorrectForm(submitted(request), member, access.CHARACTER.get(member, character_id))

    def save() -> None:
        services.correct(member, form.key, reason=form.cleaned_data["reason"], **form.changes)

    return _amend(request, member, form, save)


@require_POST
@dm_only
def approve(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    form = forms.ApproveForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.approve(member, form.key, character=character, seen=form.cleaned_data["seen"])
            return done(request, character.get_absolute_url(), f"{character} is in play.")
    return refused(request, member, form)


@dm_only
def send_back(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    form = forms.SendBackForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            reason = form.cleaned_data["reason"]
            services.send_back(member, form.key, character=character, reason=reason)
            return done(request, character.get_absolute_url(), f"{character} was returned.")
    return page(request, member, "characters/send_back.html", form=form, character=character)


@require_POST
@players_only
def withdraw(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.withdraw(member, form.key, character=character)
            return done(request, character.get_absolute_url(), f"{character} was withdrawn.")
    return refused(request, member, form)


@dm_only
def assign(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    form = forms.AssignForm(submitted(request), member, character)
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            services.assign(
                member,
                form.key,
                character=character,
                retired=data["retired"],
                seen=data["seen"],
                **data["player"],
            )
            return done(request, character.get_absolute_url(), "Saved.")
        character.refresh_from_db()
        form.data = request.POST.dict() | {"seen": services.assignment(character)}
    return page(request, member, "characters/assign.html", form=form, character=character)
