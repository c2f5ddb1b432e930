"""How far a DM might advance, and what lies on the way."""

from dataclasses import dataclass

from calendar_app import clock
from calendar_app.arithmetic import WorldDate
from calendar_app.events import agenda
from calendar_app.models import LONGEST_ADVANCE
from campaign.models import Member
from downtime.advancing.characters import Characters
from downtime.advancing.participant import Peril, Sight
from rules.downtime.plans import Place

SHOWN = 6
FOLDED = 40


@dataclass(frozen=True, slots=True)
class Preview:
    until: WorldDate
    days: int
    shown: list[Sight]
    folded: list[Sight]
    more: int
    """How many sights there are beyond those that are shown."""
    idle: list[str]
    perils: list[Peril]


def choices(member: Member) -> dict[str, clock.Upcoming]:
    campaign = member.campaign
    usual = clock.usual_advances(campaign)
    if event := agenda.next_after(member, campaign.day):
        date = clock.calendar_of(campaign).date(event.day)
        usual[f"To the next event: {event.title}"] = clock.Upcoming(date, date.day - campaign.day)
    return {label: to for label, to in usual.items() if 1 <= to.days_to_go <= LONGEST_ADVANCE}


def look_ahead(member: Member, days: int, place: Place) -> Preview | None:
    """None at the end of the calendar."""
    dates = clock.days_ahead(member.campaign, days)
    if not dates:
        return None
    first, last = dates[0].day, dates[-1].day
    prospect = Characters().prospect(member.campaign, dates, place)
    events = (
        Sight(max(event.day, first), event.title, "Falls due" * event.is_reminder, event.url)
        for event in agenda.between(member, first, last)
    )
    sights = sorted([*prospect.sights, *events], key=lambda sight: sight.day)
    shown, rest = sights[:SHOWN], sights[SHOWN:]
    return Preview(
        dates[-1], len(dates), shown, rest[:FOLDED], len(rest), prospect.idle, prospect.perils
    )
