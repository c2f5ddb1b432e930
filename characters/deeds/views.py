from django.http import HttpRequest, HttpResponse

from campaign.access import players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.policies import DMS
from campaign.rendering import changed, done, page
from characters import access
from characters.creation.forms import MoveForm
from characters.deeds import services


@players_only
def do(request: HttpRequest, member: Member, character_id: int, key: str) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    deed = character.sheet.deed(key)
    if deed is None:
        return changed(page(request, member, "refused.html", reason="That can no longer be done."))
    if deed.dm_only:
        DMS.require(member)
    form = MoveForm(submitted(request), deed, member.campaign)
    if form.is_valid():
        with form.showing_refusals():
            act = services.do(member, form.key, character=character, key=key, **form.arguments)
            entry = act.entries.get()
            told = f"{entry}: {entry.reason}" if entry.reason else str(entry)
            return done(request, character.get_absolute_url(), f"{told.rstrip('.')}.")
        form.catch_up(request.POST)
    return page(request, member, "creation/move.html", form=form, prompt=deed, character=character)
