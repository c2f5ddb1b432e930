from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from campaign.access import dm_only, players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import done, page
from characters import access
from characters.models import Character
from characters.points import forms, services
from rules.catalogue.distinctions import has_difficulties
from rules.catalogue.rulebook import SkillRef

UNNAMED = "…"
"""Stands for a subject that is yet to be typed."""


@dm_only
def award(request: HttpRequest, member: Member) -> HttpResponse:
    form = forms.AwardForm(submitted(request), member, request.GET.get("character"))
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            characters, points = data["characters"], data["points"]
            services.award(
                member, form.key, characters=characters, points=points, reason=data["reason"]
            )
            whom = (
                characters[0] if len(characters) == 1 else f"each of {len(characters)} characters"
            )
            return done(request, member.campaign.get_absolute_url(), f"{points} awarded to {whom}.")
    return page(request, member, "characters/award.html", form=form)


def _spend(
    request: HttpRequest, member: Member, character: Character, form: forms.SpendForm
) -> HttpResponse:
    if HtmxDetails(request).target == "buys":
        return page(request, member, "characters/spend.html#buys", form=form)
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            act = services.spend(
                member,
                form.key,
                character=character,
                ref=form.ref,
                points=data["points"],
                quote=(data["level"], data["due"]),
            )
            return done(request, character.get_absolute_url(), f"{act.entries.get()}.")
        # Another purchase may have gone through while this request waited for the lock.
        character.refresh_from_db(fields=["data"])
        form.requote(character.state)
    return page(request, member, "characters/spend.html", form=form, character=character)


@players_only
def spend(request: HttpRequest, member: Member, character_id: int, skill_id: str) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    ref = next((line.ref for line in character.sheet.skills if line.ref.id == skill_id), None)
    if ref is None:
        raise Http404
    return _spend(request, member, character, forms.SpendForm(submitted(request), character, ref))


@players_only
def learn(request: HttpRequest, member: Member, character_id: int, key: str) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    skill = member.campaign.system.rulebook.skills.get(key)
    if skill is None:
        raise Http404
    ref = SkillRef(skill, UNNAMED if skill.subject else "")
    return _spend(request, member, character, forms.LearnForm(submitted(request), character, ref))


@players_only
def other_skills(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    """Every skill that is not on the sheet, to try untrained or to learn."""
    character = access.OWN_CHARACTER.get(member, character_id)
    system, state = member.campaign.system, character.state
    on_the_sheet = {line.ref.id for line in character.sheet.skills}
    refs = [
        SkillRef(skill, UNNAMED if skill.subject else "")
        for skill in sorted(system.rulebook.skills.values(), key=lambda skill: skill.name)
        if not skill.retired and (skill.subject or skill.key not in on_the_sheet)
    ]
    lines = system.skill_lines(state, refs)
    context = {"lines": lines, "has_difficulties": has_difficulties(system.rulebook)}
    return page(request, member, "characters/other_skills.html", character=character, **context)
