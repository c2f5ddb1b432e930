"""One advance, or several in a row, as one member may read of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import BigIntegerField, Subquery
from django.db.models.functions import Coalesce

from calendar_app.clock import calendar_of
from calendar_app.events import agenda
from campaign.models import Member
from characters import access
from characters.models import Bookmark, Character, Journey, Report
from downtime.reports.summary import Summary

UNREAD_ADVANCES = 100
EVENTS_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Account:
    """One character's part."""

    character: Character
    summary: Summary
    report: Report
    """The latest of those that were summed."""
    opening: Report
    """The earliest, where the dice begin."""

    @property
    def cache_key(self) -> str:
        """For a cache's key. A report never changes, and only the latest is ever undone."""
        return f"{self.opening.pk} {self.report.pk} {self.character.name}"

    @property
    def money(self) -> str:
        return self._signed(self.summary.money)

    @property
    def purse(self) -> dict[str, str]:
        return {name: self._signed(amount) for name, amount in self.summary.accounts.items()}

    def _signed(self, amount: int) -> str:
        return "+" * (amount > 0) + self.character.campaign.system.rulebook.money(amount)


class Digest:
    def __init__(self, member: Member, journeys: Sequence[Journey], reports: Iterable[Report]):
        """`journeys` and `reports` are oldest first."""
        self.latest = journeys[-1]
        self.advances = len(journeys)
        self.first_day, self.last_day = journeys[0].first_day, self.latest.last_day
        self.days = sum(journey.days for journey in journeys)
        self.miles = sum(journey.miles for journey in journeys)
        self.where = self.latest.where * all(j.place == self.latest.place for j in journeys)
        self.accounts = sorted(
            _accounts(member, reports),
            key=lambda a: (a.character.owner_id != member.user_id, a.character.is_npc),
        )
        self.stops = [
            account.report
            for account in self.accounts
            if member.is_dm and account.report.stop and account.report.journey_id == self.latest.pk
        ]
        events: dict[str, list[agenda.Occurrence]] = {}
        self.unfinished_events = agenda.unfinished(member, self.first_day)
        calendar = calendar_of(member.campaign)
        for event in agenda.touching(
            calendar, self.unfinished_events, self.first_day, self.last_day
        ):
            events.setdefault(event.title, []).append(event)
        self.events = list(events.values())[:EVENTS_SHOWN]
        self.more_events = len(events) - len(self.events)

    def __bool__(self) -> bool:
        return bool(self.accounts or self.events or self.miles)


def of_journey(member: Member, journey: Journey) -> Digest:
    return Digest(member, [journey], access.readable_reports(member).filter(journey=journey))


def unread(member: Member) -> Digest | None:
    """What has passed since a member last marked it as read: the party's, for a DM."""
    if not member.can_play:
        return None
    journeys = access.journeys(member).filter(action__created_at__gte=member.joined_at)
    read = Subquery(Bookmark.objects.filter(member=member).values("journey"))
    journeys = journeys.filter(pk__gt=Coalesce(read, 0, output_field=BigIntegerField()))
    latest = list(journeys.order_by("-pk")[:UNREAD_ADVANCES])[::-1]
    if not latest:
        return None
    reports = access.readable_reports(member).filter(journey__in=latest)
    if not member.is_dm:
        reports = reports.filter(character__owner=member.user)
    return Digest(member, latest, reports)


def _accounts(member: Member, reports: Iterable[Report]) -> list[Account]:
    accounts: dict[int, Account] = {}
    for report in reports:
        report.character.campaign = member.campaign
        earlier = accounts.get(report.character_id)
        summary = earlier.summary.then(report.summary) if earlier else report.summary
        opening = earlier.opening if earlier else report
        accounts[report.character_id] = Account(report.character, summary, report, opening)
    return list(accounts.values())
