from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import players_only
from campaign.forms import ActionForm
from campaign.models import Member
from campaign.rendering import changed, done, page
from characters import access
from characters.conditions import services


@require_POST
@players_only
def end(request: HttpRequest, member: Member, character_id: int, condition_id: str) -> HttpResponse:
    character = access.get_own_character(member, character_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            act = services.end(member, form.key, character=character, condition_id=condition_id)
            return done(request, character.get_absolute_url(), f"{act.entries.get()}.")
    return changed(page(request, member, "refused.html", form=form))
