"""The reports of one or more consecutive advances, combined for one member."""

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
    character: Character
    summary: Summary
    report: Report
    """The latest of the combined reports."""
    opening: Report
    """The earliest of the combined reports, which has the first dice."""

    @property
    def cache_key(self) -> str:
        """The first and last ids suffice: reports never change, and only the latest is undone."""
        return f"{self.opening.pk} {self.report.pk} {self.character.name}"

    @property
    def money(self) -> str:
        return self._signed(self.summary.money)

    @property
    def purse(self) -> dict[str, str]:
        return {name: self._signed(amount) for name, amount in self.summary.accounts.items()}

    def _signed(self, amount: int) -> str:
        shown = self.character.campaign.system.rulebook.money(amount)
        return f"+{shown}" if amount > 0 else shown


class CombinedReport:
    def __init__(self, member: Member, advances: Sequence[PartyReport], reports: Iterable[Report]):
        """`advances` and `reports` are oldest first."""
        self.latest = latest = advances[-1]
        self.advances = len(advances)
        self.first_day, self.last_day = advances[0].first_day, latest.last_day
        self.days = sum(each.days for each in advances)
        self.miles = sum(each.miles for each in advances)
        self.where = latest.where if all(each.place == latest.place for each in advances) else ""
        self.parts = sorted(
            _parts(member, reports),
            key=lambda part: (part.character.owner_id != member.user_id, part.character.is_npc),
        )
        self.stops = _stops(latest, self.parts) if member.is_dm else []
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
        return bool(self.parts or self.stops or self.events or self.miles)


def of_advance(member: Member, party_report: PartyReport) -> CombinedReport:
    reports = access.readable_reports(member).filter(party_report=party_report)
    return CombinedReport(member, [party_report], reports)


def unread(member: Member) -> CombinedReport | None:
    """The reports that a member has not marked as read: their characters', or all for a DM."""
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


def _stops(latest: PartyReport, parts: list[CharacterPart]) -> list[Report | PartyReport]:
    reports = (part.report for part in parts if part.report.party_report_id == latest.pk)
    candidates: list[Report | PartyReport] = [*reports, latest]
    return [report for report in candidates if report.stop]


def _parts(member: Member, reports: Iterable[Report]) -> list[CharacterPart]:
    parts: dict[int, CharacterPart] = {}
    for report in reports:
        report.character.campaign = member.campaign
        earlier = parts.get(report.character_id)
        summary = earlier.summary.then(report.summary) if earlier else report.summary
        opening = earlier.opening if earlier else report
        parts[report.character_id] = CharacterPart(report.character, summary, report, opening)
    return list(parts.values())
