"""Binding the names in a page's text to what they mean, so that a rename breaks nothing.

A name is bound to every page and character that has it, hidden or not, and each reader follows only
the targets that they can see. So a link does not depend on what its writer could see, and a hidden
target changes nothing for other readers.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models.signals import post_save
from django.dispatch import receiver

from calendar_app.fields import read_day
from campaign.models import Campaign, Member
from characters.models import Character
from journal.models import Link, Page
from journal.prose.access import visible_pictures
from journal.prose.names import fold
from journal.prose.syntax import Prose, parse
from rules.errors import Refusal

# Reading a date is slow, as it looks for misspelt months.
MOST_DATES = 1_000


class LinkTargets(NamedTuple):
    """A `Link`'s targets. With none, it records only that the name was written."""

    to_page_id: int | None = None
    to_character_id: int | None = None
    to_day: int | None = None
    to_picture_id: int | None = None

    @classmethod
    def of(cls, link: Link) -> "LinkTargets":
        return cls(link.to_page_id, link.to_character_id, link.to_day, link.to_picture_id)


Meanings = dict[str, list[LinkTargets]]


def by_name(links: Iterable[Link]) -> Meanings:
    meanings: Meanings = defaultdict(list)
    for link in links:
        meanings[link.name].append(LinkTargets.of(link))
    return dict(meanings)


def look_up(campaign: Campaign, names: Iterable[str]) -> Meanings:
    """What each name means today: its day, then the pages and the characters that bear it."""
    spellings = {fold(name): name for name in names}
    if not spellings:
        return {}
    found = {folded: [LinkTargets()] for folded in spellings}
    for folded in list(spellings)[:MOST_DATES]:
        with suppress(Refusal):
            found[folded] = [LinkTargets(to_day=read_day(campaign, spellings[folded]))]
    for pk, title in campaign.pages.order_by("pk").values_list("pk", "title"):
        found.get(fold(title), []).append(LinkTargets(to_page_id=pk))
    characters = Character.everyone.filter(campaign=campaign).order_by("pk")
    for pk, name in characters.values_list("pk", "name"):
        found.get(fold(name), []).append(LinkTargets(to_character_id=pk))
    return found


def inherited(member: Member, links: Iterable[Link], *, dm_part: bool, restored: bool) -> Meanings:
    """What a page's names already mean in one part of it. A DM may move them between its parts.

    A name that was removed is looked up again if it is retyped, but not if it is `restored`.
    """
    links = [link for link in links if restored or not link.dropped]
    here = by_name(link for link in links if link.in_dm_text == dm_part)
    there = by_name(link for link in links if link.in_dm_text != dm_part and member.is_dm)
    return there | here


def bind(member: Member, page: Page) -> None:
    """Bring a saved page's `Link` rows up to date with its title and its two texts."""
    before = list(page.links.order_by("pk"))
    rows: list[Link] = []
    for dm_part, field in ((False, "text"), (True, "dm_text")):
        old = [link for link in before if link.in_dm_text == dm_part]
        restored = any(link.dropped for link in old) and _matches_earlier_version(page, field)
        known = inherited(member, before, dm_part=dm_part, restored=restored)
        prose = parse(getattr(page, field))
        written = _names(member, prose, known, by_name(old)) | _pictures(member, prose, old)
        rows += [
            Link(page=page, name=name, in_dm_text=dm_part, dropped=name not in written, **targets)
            for name, meanings in (by_name(old) | written).items()
            for targets in map(LinkTargets._asdict, meanings)
        ]
    page.links.all().delete()
    Link.objects.bulk_create(rows)
    _bind_earlier_links(page.campaign_id, page.title, to_page=page)


def _matches_earlier_version(page: Page, field: str) -> bool:
    earlier = page.versions.order_by("-pk").values("pk")[1:]
    return page.versions.filter(pk__in=earlier, **{field: getattr(page, field)}).exists()


def _names(member: Member, prose: Prose, known: Meanings, old: Meanings) -> Meanings:
    fresh = look_up(member.campaign, (name for name in prose.names if fold(name) not in known))
    for name, meanings in fresh.items():
        # Keep a retyped name's former targets as a fallback.
        former = (meaning for meaning in old.get(name, ()) if meaning.to_day is None)
        fresh[name] = list(dict.fromkeys([*meanings, *former]))
    return {name: known.get(name) or fresh[name] for name in map(fold, prose.names)}


def _pictures(member: Member, prose: Prose, old: list[Link]) -> Meanings:
    """Bind only pictures that the writer can see or the page had. A token alone gives no access."""
    if not prose.pictures:
        return {}
    had = member.campaign.pictures.filter(pk__in={link.to_picture_id for link in old})
    allowed = (visible_pictures(member) | had).filter(token__in=prose.pictures)
    return {
        f"picture:{token}": [LinkTargets(to_picture_id=pk)]
        for pk, token in allowed.values_list("pk", "token")
    }


def _bind_earlier_links(campaign_id: int, name: str, **target: Page | Character) -> None:
    """Bind a page or a character to links that were written before it had this name."""
    named = Link.objects.filter(page__campaign=campaign_id, name=fold(name))
    places = ("page_id", "name", "in_dm_text", "dropped")
    untied = named.values(*places).difference(named.filter(**target).values(*places))
    Link.objects.bulk_create(Link(**place, **target) for place in untied)


@receiver(post_save, sender=Character)
def character_named(instance: Character, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Characters are made and renamed in many places, none of which knows of the journal."""
    if update_fields is None or "name" in update_fields:
        _bind_earlier_links(instance.campaign_id, instance.name, to_character=instance)
