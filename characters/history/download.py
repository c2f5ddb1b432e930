"""A character's ledger as a spreadsheet, oldest first."""

from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from calendar_app.clock import calendar_of
from campaign import spreadsheet
from campaign.access import members_only
from campaign.models import Member
from campaign.spreadsheet import Cell
from characters import access
from characters.models import Character


@require_safe
@members_only
def download(request: HttpRequest, member: Member, character_id: int) -> StreamingHttpResponse:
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
