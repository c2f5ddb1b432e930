from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from calendar_app.clock import calendar_of
from campaign import spreadsheet
from campaign.access import members_only, players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.paging import page_of
from campaign.rendering import changed, done, page
from campaign.spreadsheet import Cell
from characters import access
from characters.history import services
from characters.history.dependents import dependents_of
from characters.history.forms import UndoForm
from characters.models import Character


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
    """Undo an entry. The confirmation page is needed only if later entries depend on it."""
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


@require_safe
@members_only
def download(request: HttpRequest, member: Member, character_id: int) -> StreamingHttpResponse:
    """The ledger as a spreadsheet, oldest first."""
    character = access.CHARACTER.get(member, character_id)
    return spreadsheet.download("history", _rows(character), of=character)


def _rows(character: Character) -> Iterator[list[Cell]]:
    calendar, words = calendar_of(character.campaign), character.campaign.system.rulebook.words
    amounts = capfirst(words["points"]), f"Money ({words.currency})"
    yield ["Date", "By", "Entry", "Reason", "Changes", *amounts, "Undone"]
    ledger = character.entries.select_related("action__actor", "undone_by").order_by("pk")
    for entry in ledger.iterator(spreadsheet.ROWS_AT_ONCE):
        yield [
            str(calendar.date(entry.action.day)),
            str(entry.action.actor or "Someone who has left"),
            entry.summary,
            entry.reason,
            "; ".join(entry.lines),
            entry.points,
            Decimal(entry.money).scaleb(-2),
            "Yes" if entry.is_undone else "",
        ]
