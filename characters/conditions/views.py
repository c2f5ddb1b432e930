from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import players_only
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.rendering import done, page, refused
from characters import access
from characters.conditions import forms, services


@players_only
def wound(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    form = forms.WoundForm(submitted(request), member.campaign)
    if form.is_valid():
        with form.showing_refusals():
            typed = {name: form.cleaned_data[name] for name in ("name", "minus", "days", "note")}
            act = services.wound(member, form.key, character=character, **typed)
            return done(request, character.get_absolute_url(), f"{act.entries.get()}.")
    usuals = member.campaign.system.conditions.usual(character.state)
    context = {"form": form, "character": character, "usuals": usuals, "chosen": "wound"}
    return page(request, member, "conditions/add.html", **context)


@players_only
def add(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    usuals = member.campaign.system.conditions.usual(character.state)
    chosen = request.GET.get("usual", "")
    usual = usuals.get(chosen, forms.PLAIN_MINUS)
    form = forms.EffectForm(submitted(request), member.campaign, usual=usual)
    if form.is_valid():
        with form.showing_refusals():
            services.add(member, form.key, character=character, condition=form.condition)
            return done(request, character.get_absolute_url(), f"{form.condition.name} added.")
    context = {"form": form, "character": character, "usuals": usuals, "chosen": chosen}
    return page(request, member, "conditions/add.html", advice=usual.advice, **context)


@players_only
def change(
    request: HttpRequest, member: Member, character_id: int, condition_id: str
) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    if not (line := services.line_of(character, condition_id)):
        return done(request, character.get_absolute_url(), services.ENDED)
    form = forms.form_to_change(submitted(request), member.campaign, line)
    if form.is_valid():
        with form.showing_refusals():
            services.change(
                member,
                form.key,
                character=character,
                condition_id=condition_id,
                condition=form.condition,
                seen=form.cleaned_data["seen"],
            )
            return done(request, character.get_absolute_url(), "Saved.")
        form.data = request.POST.dict() | {"seen": services.version(line.condition)}
    context = {"form": form, "character": character, "line": line}
    return page(request, member, "conditions/change.html", **context)


@require_POST
@players_only
def end(request: HttpRequest, member: Member, character_id: int, condition_id: str) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            act = services.end(member, form.key, character=character, condition_id=condition_id)
            return done(request, character.get_absolute_url(), f"{act.entries.get()}.")
    return refused(request, member, form)
