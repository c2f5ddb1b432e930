from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.access import players_only
from campaign.deleting import DAYS_KEPT
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.rendering import page
from characters import access
from characters.deleting import services


@players_only
def delete(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.delete(member, form.key, character=character)
            messages.success(request, f"{character} is in Recently deleted for {DAYS_KEPT} days.")
            return redirect("characters:list", member.campaign_id)
    context = {"form": form, "character": character, "days": DAYS_KEPT}
    return page(request, member, "characters/delete.html", **context)
