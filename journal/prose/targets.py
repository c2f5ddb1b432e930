"""Where a name leads for one reader."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from calendar_app.clock import calendar_of
from campaign.models import Member
from characters.access import can_read, known_characters
from characters.models import Character, long_columns
from journal.access import visible_pages
from journal.models import Page
from journal.prose.links import LinkTargets
from journal.prose.names import fold


@dataclass(frozen=True, slots=True)
class Target:
    kind: str
    title: str
    url: str
    page_id: int | None = None


class Targets:
    """The link targets that a member can see, among `meanings`. They load in two queries."""

    def __init__(self, member: Member, meanings: Iterable[LinkTargets]) -> None:
        self.member, wanted = member, set(meanings)
        pages = visible_pages(member).filter(pk__in={each.to_page_id for each in wanted})
        characters = known_characters(member).filter(
            pk__in={each.to_character_id for each in wanted}
        )
        self._seen = {
            LinkTargets(to_page_id=page.pk): self._page(page)
            for page in pages.only("campaign", "title")
        } | {
            LinkTargets(to_character_id=character.pk): self._character(character)
            for character in characters.defer(*long_columns())
        }

    def follow(
        self, name: str, meanings: list[LinkTargets], *, away_from: int | None
    ) -> Target | None:
        """Where a name leads: its oldest visible target, or else its day.

        If several targets share that one's title, prefer any but the page `away_from`, and then the
        one whose spelling matches.
        """
        seen = [self._seen[meaning] for meaning in meanings if meaning in self._seen]
        if not seen:
            return next(filter(None, (self._day(meaning.to_day) for meaning in meanings)), None)
        namesakes = (each for each in seen if fold(each.title) == fold(seen[0].title))
        return min(
            namesakes,
            key=lambda each: (
                away_from is not None and each.page_id == away_from,
                each.title.casefold() != name.casefold(),
            ),
        )

    def _page(self, page: Page) -> Target:
        return Target("page", page.title, page.get_absolute_url(), page.pk)

    def _character(self, character: Character) -> Target:
        if can_read(self.member, character):
            return Target("character", character.name, character.get_absolute_url())
        party = reverse("characters:list", args=[character.campaign_id])
        return Target("character", character.name, party)

    def _day(self, day: int | None) -> Target | None:
        calendar = calendar_of(self.member.campaign)
        if day is None or day not in calendar.all_days:
            return None
        url = reverse("calendar:day", args=[self.member.campaign_id, day])
        return Target("day", str(calendar.date(day)), url)
