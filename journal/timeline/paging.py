"""A page of the timeline. Its cursor is a day, and how much of that day has been shown."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby, islice

from calendar_app.arithmetic import WorldDate
from calendar_app.clock import calendar_of
from campaign.models import Member
from journal.timeline import sources
from journal.timeline.moments import Moment, Window

PAGE_SIZE = 60
CURSOR = re.compile(r"(-?[0-9]{1,10})\.([0-9]{1,6})")


@dataclass(frozen=True, slots=True)
class TimelineDay:
    date: WorldDate
    moments: list[Moment]


@dataclass(frozen=True, slots=True)
class TimelinePage:
    days: list[TimelineDay]
    older: str | None
    """The `?before=` of the next page, if there is one."""
    is_first: bool


def timeline_page(
    member: Member, window: Window, kinds: Collection[str], cursor: str = ""
) -> TimelinePage:
    start, skipped = None, 0
    if place := CURSOR.fullmatch(cursor):
        start, skipped = int(place[1]), int(place[2])
        window = replace(window, last=start if window.last is None else min(start, window.last))
    read = list(islice(sources.moments(member, window, kinds), skipped + PAGE_SIZE + 1))
    shown, rest = read[skipped:][:PAGE_SIZE], read[skipped + PAGE_SIZE :]
    older = None
    if rest:
        day = rest[0].day
        older = f"{day}.{sum(moment.day == day for moment in read) - 1}"
    calendar = calendar_of(member.campaign)
    days = [
        TimelineDay(calendar.date(day), [*of_day]) for day, of_day in groupby(shown, sources.by_day)
    ]
    return TimelinePage(days, older, is_first=not place)
