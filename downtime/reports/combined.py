"""One advance, or several in a row, as one member may read of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import BigIntegerField, Subquery
from django.db.models.functions import Coalesce

from calendar_app.clock import calendar_of
from calendar_app.events import agenda
from campaign.models import Member
from characters.models import Character
from downtime.reports import access
from downtime.reports.models import PartyReport, ReadMarker, Report
from downtime.reports.summary import Summary

UNREAD_ADVANCES = 100
EVENTS_SHOWN = 12


@dataclass(frozen=True, slots=True)
class CharacterPart:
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


class CombinedReport:
    def __init__(
        self, member: Member, party_reports: Sequence[PartyReport], reports: Iterable[Report]
    ):
        """`party_reports` and `reports` are oldest first."""
        self.latest = party_reports[-1]
        self.advances = len(party_reports)
        self.first_day, self.last_day = party_reports[0].first_day, self.latest.last_day
        self.days = sum(party_report.days for party_report in party_reports)
        self.miles = sum(party_report.miles for party_report in party_reports)
        self.where = self.latest.where * all(j.place == self.latest.place for j in party_reports)
        self.parts = sorted(
            _parts(member, reports),
            key=lambda a: (a.character.owner_id != member.user_id, a.character.is_npc),
        )
        self.stops = [
            part.report
            for part in self.parts
            if member.is_dm and part.report.stop and part.report.party_report_id == self.latest.pk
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
        return bool(self.parts or self.events or self.miles)


def of_advance(member: Member, party_report: PartyReport) -> CombinedReport:
    return CombinedReport(
        member, [party_report], access.readable_reports(member).filter(party_report=party_report)
    )


def unread(member: Member) -> CombinedReport | None:
    """What has passed since a member last marked it as read: the party's, for a DM."""
    if not member.can_play:
        return None
    party_reports = access.party_reports(member).filter(action__created_at__gte=member.joined_at)
    read = Subquery(ReadMarker.objects.filter(member=member).values("party_report"))
    party_reports = party_reports.filter(pk__gt=Coalesce(read, 0, output_field=BigIntegerField()))
    latest = list(party_reports.order_by("-pk")[:UNREAD_ADVANCES])[::-1]
    if not latest:
        return None
    reports = access.readable_reports(member).filter(party_report__in=latest)
    if not member.is_dm:
        reports = reports.filter(character__owner=member.user)
    return CombinedReport(member, latest, reports)


def _parts(member: Member, reports: Iterable[Report]) -> list[CharacterPart]:
    parts: dict[int, CharacterPart] = {}
    for report in reports:
        report.character.campaign = member.campaign
        earlier = parts.get(report.character_id)
        summary = earlier.summary.then(report.summary) if earlier else report.summary
        opening = earlier.opening if earlier else report
        parts[report.character_id] = CharacterPart(report.character, summary, report, opening)
    return list(parts.values())
