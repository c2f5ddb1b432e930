"""What a half-typed `[[link` might mean."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import nsmallest

from calendar_app import clock
from calendar_app.durations import distance
from calendar_app.fields import read_day
from campaign.models import Member
from characters.access import known_characters
from journal.access import visible_pages
from journal.models import Kind
from journal.prose.names import fold, linkable
from rules.errors import Refusal

MOST = 6


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    note: str


def suggest(member: Member, typed: str) -> list[Suggestion]:
    """The likeliest names, then the date it reads as, then a page that is yet to be written."""
    typed, whole = linkable(typed), fold(typed)
    words = [fold(word) for word in typed.split() if any(map(str.isalnum, word))] or [whole]
    matches: dict[str, Suggestion] = {}
    for title, note in _named(member):
        folded = fold(title)
        if folded not in matches and all(word in folded for word in words):
            matches[folded] = Suggestion(linkable(title), note)
    best = nsmallest(MOST, matches, key=lambda name: (name != whole, not name.startswith(whole)))
    found = [matches[name] for name in best]
    if whole not in matches:
        found.append(_date(member, typed or "today") or Suggestion(typed, "New page"))
    return found


def _named(member: Member) -> Iterator[tuple[str, str]]:
    """The party, then the pages that were touched last, then everyone else."""
    characters = known_characters(member).values_list("name", "is_npc")
    yield from ((name, "Character") for name, is_npc in characters if not is_npc)
    pages, kinds = visible_pages(member).order_by("-updated_at", "pk"), dict(Kind.choices)
    yield from ((title, str(kinds[kind])) for title, kind in pages.values_list("title", "kind"))
    yield from ((name, "NPC") for name, is_npc in characters if is_npc)


def _date(member: Member, typed: str) -> Suggestion | None:
    """Suggest a date in full, so that it means the same day in any year."""
    with suppress(Refusal):
        date = clock.calendar_of(member.campaign).date(read_day(member.campaign, typed))
        return Suggestion(
            linkable(str(date)), distance(date.day - member.campaign.day).capitalize()
        )
    return None
