from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import dm_only
from campaign.digests import fingerprint
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import done, page
from characters import access
from characters.npcs import forms, services
from rules.formats.ratings import write_ratings


@dm_only
def quick_npc(request: HttpRequest, member: Member) -> HttpResponse:
    form = forms.QuickNpcForm(submitted(request), member.campaign.system)
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            act = services.make_npc(
                member,
                form.key,
                name=data["name"],
                state=data["ratings"],
                is_shown=data["is_shown"],
            )
            npc = act.entries.get().character
            seen = "shown to" if npc.is_shown else "hidden from"
            return done(request, npc.get_absolute_url(), f"{npc} is ready, and {seen} players.")
    return page(request, member, "characters/ratings.html", form=form)


@require_POST
@dm_only
def show(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    npc, form = access.CHARACTER.get(member, character_id), forms.ShowingForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            is_shown = form.cleaned_data["is_shown"]
            services.set_shown(member, form.key, character=npc, is_shown=is_shown)
            message = f"Players can {'now' if is_shown else 'no longer'} roll against {npc}."
            return done(request, npc.get_absolute_url(), message)
    return page(request, member, "refused.html", form=form)


@dm_only
def ratings(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character, system = access.CHARACTER.get(member, character_id), member.campaign.system
    standing = write_ratings(system, character.state)
    form = forms.RatingsForm(
        submitted(request), system, ratings=standing, seen=fingerprint(standing)
    )
    theirs = None
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            services.set_ratings(
                member, form.key, character=character, typed=data["ratings"], seen=data["seen"]
            )
            return done(request, character.get_absolute_url(), "Saved.")
        # The other DM may have saved while this request waited for the lock.
        character.refresh_from_db(fields=["data"])
        theirs = write_ratings(system, character.state)
        form.data = request.POST.dict() | {"seen": fingerprint(theirs)}
    context = {"form": form, "character": character, "theirs": theirs}
    return page(request, member, "characters/ratings.html", **context)
