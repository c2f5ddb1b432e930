"""Keeps a relative date such as `[[today]]` pointing to the day on which it was written.

A name has one day in each part of a page. If it is typed again when it would mean another day, the
new link is given its full date: `[[Winter 19, 3031|today]]`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from calendar_app.clock import calendar_of
from calendar_app.fields import read_day
from campaign.models import Member
from journal.models import Page
from journal.prose import comparing
from journal.prose.links import inherited
from journal.prose.names import fold, linkable
from journal.prose.syntax import CODE_OR_LINK
from journal.prose.targets import Targets
from rules.errors import Refusal


def pinned(member: Member, page: Page, text: str, *, dm_part: bool, other_part: str) -> str:
    """Spell out the dates of such new links in `text`.

    It is the new text of one part of the stored page, and `other_part` is that of the other.
    """
    old, old_other = (page.dm_text, page.text) if dm_part else (page.text, page.dm_text)
    if not page.pk or text == old or not (bound := _days(member, page, dm_part=dm_part)):
        return text
    moved_over = Counter(old_other.split("\n")) - Counter(other_part.split("\n"))
    days_there = _days(member, page, dm_part=not dm_part) if member.is_dm else {}
    calendar, readings = calendar_of(member.campaign), dict[str, int]()
    pieces, done = [], 0
    for link, line in _new_links(old, text):
        name = link["name"].removesuffix("\\").strip()
        if (folded := fold(name)) not in bound:
            continue
        if folded not in readings:
            readings[folded] = bound[folded]
            with suppress(Refusal):
                readings[folded] = read_day(member.campaign, name)
        day = days_there.get(folded, readings[folded]) if line in moved_over else readings[folded]
        if day == bound[folded] or day not in calendar.all_days:
            continue
        date = linkable(str(calendar.date(day)))
        pieces += [text[done : link.start()], f"[[{date}|{link['label'] or name}]]"]
        done = link.end()
    return "".join([*pieces, text[done:]])


def _days(member: Member, page: Page, *, dm_part: bool) -> dict[str, int]:
    """The names that lead to a day, or did in an earlier version."""
    meanings = inherited(member, page.links.order_by("pk"), dm_part=dm_part, restored=True)
    dated = {name: each for name, each in meanings.items() if each[0].to_day is not None}
    if not dated:
        return {}
    targets = Targets(member, (meaning for each in dated.values() for meaning in each))
    return {
        name: day
        for name, each in dated.items()
        if (target := targets.follow(name, each, away_from=None))
        and target.kind == "day"
        and (day := each[0].to_day) is not None
    }


def _new_links(old: str, new: str) -> Iterator[tuple[re.Match[str], str]]:
    """The links added between `old` and `new`, each with its line. A moved line is not new."""
    lines = new.split("\n")
    gained = Counter(lines) - Counter(old.split("\n"))
    added = comparing.added_places(old, new)
    number = counted = 0
    for link in CODE_OR_LINK.finditer(new):
        number += new.count("\n", counted, link.start())
        counted = link.start()
        if (
            link["name"]
            and lines[number] in gained
            and not added.isdisjoint(range(*link.span("name")))
        ):
            yield link, lines[number]
