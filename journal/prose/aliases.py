"""Keeps a hidden page's or NPC's name out of the stored text of a link that has a label.

`[[Lord Vex|the stranger]]` is stored as `[[the stranger]]`, bound to Lord Vex as after a rename.
A migration uses this too, so it reaches every table through the rows that it is given.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from django.db.models import QuerySet

from campaign.audience import Audience
from campaign.models import Campaign
from characters.models import Character
from journal.models import Page
from journal.prose.links import LinkTargets, Meanings, by_name
from journal.prose.names import fold, linkable
from journal.prose.syntax import CODE_OR_LINK

LONGEST = 80
"""The most characters of a label that an alias uses. This leaves room to add a number."""


@dataclass
class CampaignNames:
    """The names of a campaign's pages and characters, loaded only if a text needs them."""

    campaign: Campaign
    characters: QuerySet[Character]

    @cached_property
    def bearers(self) -> dict[str, dict[LinkTargets, bool]]:
        """The targets with each name, and whether each is hidden. Private pages are left out."""
        found: dict[str, dict[LinkTargets, bool]] = defaultdict(dict)
        pages = self.campaign.pages.filter(deleted_at=None).order_by("pk")
        shared = pages.exclude(visibility=Audience.AUTHOR)
        for pk, title, visibility in shared.values_list("pk", "title", "visibility"):
            found[fold(title)][LinkTargets(to_page_id=pk)] = visibility != Audience.EVERYONE
        characters = self.characters.filter(deleted_at=None).order_by("pk")
        for pk, name, is_npc in characters.values_list("pk", "name", "is_npc"):
            found[fold(name)][LinkTargets(to_character_id=pk)] = is_npc
        return found

    @cached_property
    def hidden(self) -> Meanings:
        return {name: list(each) for name, each in self.bearers.items() if all(each.values())}


class Aliases:
    """One page's aliases. `rewritten` puts them in a text, and `bind` stores their links."""

    def __init__(self, page: Page, names: CampaignNames) -> None:
        self._page, self._names = page, names
        self._given: Meanings = {}

    def rewritten(self, text: str) -> str:
        written = {fold(link["name"]) for link in CODE_OR_LINK.finditer(text) if link["name"]}
        return CODE_OR_LINK.sub(lambda link: self._rewritten(link, written), text)

    def bind(self) -> None:
        for name, meanings in self._given.items():
            rows = self._page.links.filter(name=name, in_dm_text=False)
            bound = [LinkTargets.of(row) for row in rows]
            for meaning in meanings if bound else [LinkTargets(), *meanings]:
                if meaning not in bound:
                    self._page.links.create(name=name, **meaning._asdict())

    def _rewritten(self, link: re.Match[str], written: set[str]) -> str:
        label = (link["label"] or "").strip()
        name = fold(link["name"].removesuffix("\\")) if label else ""
        if not label or name == fold(label) or not (meanings := self._names.hidden.get(name)):
            return link[0]
        words = linkable(label)[:LONGEST]
        spellings = (f"{words} {number}" if number > 1 else words for number in count(1))
        alias = next(each for each in spellings if self._is_free(fold(each), meanings, written))
        self._given[fold(alias)] = meanings
        return f"[[{alias}]]" if alias == label else f"[[{alias}|{label}]]"

    def _is_free(self, name: str, meanings: list[LinkTargets], written: set[str]) -> bool:
        """Whether a name means nothing else, in this page or in the campaign."""
        if taken := self._given.get(name) or self._bound.get(name):
            return meanings[0] in taken
        return name not in written and name not in self._names.bearers

    @cached_property
    def _bound(self) -> Meanings:
        return by_name(self._page.links.filter(in_dm_text=False)) if self._page.pk else {}
