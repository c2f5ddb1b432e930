"""What a member can see on the calendar. Each function makes one query."""

from dataclasses import dataclass
from itertools import islice

from django.db.models import F, Q, QuerySet

from calendar_app.access import visible_events
from calendar_app.clock import calendar_of
from calendar_app.events.repeats import beginnings
from calendar_app.models import Event, Repeats
from campaign.models import Member

HORIZON = 36_525
"""How many days ahead a repeat is looked for. One on a rare leap day may never come."""


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One of the times that an event happens."""

    event: Event
    day: int
    last_day: int

    @property
    def title(self) -> str:
        return self.event.title

    @property
    def is_reminder(self) -> bool:
        return self.event.is_reminder

    @property
    def url(self) -> str:
        return self.event.get_absolute_url()


def between(member: Member, first_day: int, last_day: int) -> list[Occurrence]:
    """All that touches these days, in order, even if it began before them."""
    calendar = calendar_of(member.campaign)
    return _in_order(
        member,
        [
            (event, day)
            for event in _unfinished(member, first_day).filter(day__lte=last_day)
            for day in beginnings(calendar, event, first_day - event.days + 1, last_day)
        ],
    )


def next_after(member: Member, day: int) -> Occurrence | None:
    """The first to begin later than `day`."""
    return next(iter(_next_of_each(member, day + 1, under_way=False)), None)


def coming(member: Member) -> list[Occurrence]:
    """What is under way today or lies ahead, with each event only once."""
    return _next_of_each(member, member.campaign.day, under_way=True)


def _next_of_each(member: Member, first_day: int, *, under_way: bool) -> list[Occurrence]:
    calendar, found = calendar_of(member.campaign), list[tuple[Event, int]]()
    for event in _unfinished(member, first_day):
        since = first_day - event.days + 1 if under_way else first_day
        days = beginnings(calendar, event, since, max(first_day, event.day) + HORIZON)
        found += ((event, day) for day in islice(days, 1))
    return _in_order(member, found)


def _unfinished(member: Member, day: int) -> QuerySet[Event]:
    over = Q(repeats=Repeats.NEVER, day__lte=day - F("days"))
    return visible_events(member).exclude(over)


def _in_order(member: Member, found: list[tuple[Event, int]]) -> list[Occurrence]:
    end = calendar_of(member.campaign).all_days[-1]
    found.sort(key=lambda pair: (pair[1], pair[0].pk))
    return [Occurrence(event, day, min(day + event.days - 1, end)) for event, day in found]
