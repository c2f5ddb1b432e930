from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.access import members_only, players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import changed, done, page
from characters import access
from characters.history import services
from characters.history.dependents import dependents_of
from characters.history.forms import UndoForm


@members_only
def history(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    ledger = character.entries.select_related(
        "action__actor", "action__advance__undone_by", "undone_by"
    )
    entries = page_of(request, ledger)
    undoable = {e.pk for e in entries.rows if services.may_undo(member, e) and not e.is_undone}
    context = {"character": character, "entries": entries, "undoable": undoable}
    return page(request, member, "characters/history.html", **context)


@players_only
def undo(request: HttpRequest, member: Member, character_id: int, entry_id: int) -> HttpResponse:
    """History's button posts at once. The page asks only if later changes have to go too."""
    character = access.OWN_CHARACTER.get(member, character_id)
    entry = get_object_or_404(character.entries, pk=entry_id)
    form = UndoForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.undo(member, form.key, entry=entry, also=form.cleaned_data["also"])
            url = reverse("characters:history", args=[member.campaign_id, character.pk])
            return done(request, url, "Undone.")
    later = (
        dependents_of(character, entry).entries
        if services.may_undo(member, entry) and not entry.is_undone
        else []
    )
    context = {"later": later, "obstacle": services.obstacle(member, entry, later)}
    response = page(request, member, "characters/undo.html", form=form, entry=entry, **context)
    return changed(response) if form.errors else response
