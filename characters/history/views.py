from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import members_only, players_only
from campaign.forms import ActionForm
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import changed, done, page
from characters import access
from characters.history import services
from rules.errors import Refusal


@members_only
def history(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.get_character(member, character_id)
    ledger = character.entries.select_related("action__actor", "action__advance", "undone_by")
    entries = page_of(request, ledger)
    undoable = {e.pk for e in entries.rows if services.may_undo(member, e) and not e.is_undone}
    context = {"character": character, "entries": entries, "undoable": undoable}
    return page(request, member, "characters/history.html", **context)


@require_POST
@players_only
def undo(request: HttpRequest, member: Member, character_id: int, entry_id: int) -> HttpResponse:
    character = access.get_own_character(member, character_id)
    entry = get_object_or_404(character.entries, pk=entry_id)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            if member.can_play and not services.may_undo(member, entry):
                raise Refusal("That is not something you can undo. A DM can correct the sheet.")
            services.undo(member, form.key, entry=entry)
            url = reverse("characters:history", args=[member.campaign_id, character.pk])
            return done(request, url, "Undone.")
    return changed(page(request, member, "refused.html", form=form))
