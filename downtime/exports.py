"""How the reports of advances are exported and imported."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet

from campaign.export_base import Column, Day, Json, Renumber, Table, columns
from campaign.models import Campaign, Member
from characters.access import readable_characters
from characters.models import Milestone
from downtime.reports import diary_chunks
from downtime.reports.access import party_reports, readable_reports
from downtime.reports.models import DiaryChunk, PartyReport, ReadMarker, Report
from downtime.reports.summary import Summary
from rules.errors import Refusal


class CompressedJson(Json):
    def dump(self, value: Any, renumber: Renumber) -> Any:
        return json.loads(zlib.decompress(value))

    def load(self, value: Any, renumber: Renumber) -> Any:
        return zlib.compress(json.dumps(value).encode())


class PartyReports(Table[PartyReport]):
    name, model, within = "journeys", PartyReport, "action__campaign"
    shared = columns("action place days miles")
    withheld = columns("asked stop")

    def for_player(self, member: Member) -> QuerySet[PartyReport]:
        return party_reports(member)

    def redact(self, member: Member, rows: Iterator[PartyReport]) -> Iterator[PartyReport]:
        return (self.copy(row, asked=row.days) for row in rows)

    def check_stored(self, campaign: Campaign) -> None:
        rows = self.all_rows(campaign)
        if rows.exclude(pk__in=rows.filter(days=F("action__advance__days"))).exists():
            raise Refusal("a journey is not as long as its advance")


class Reports(Table[Report]):
    name, model, within = "reports", Report, "character__campaign"
    shared = columns("character", journey=Column("party_report"), told=Json(Summary))
    withheld = columns("stop")

    def for_player(self, member: Member) -> QuerySet[Report]:
        return readable_reports(member)

    def days(self, row: Report) -> list[int | None]:
        return [day for tale in row.summary.tales for day in (tale.first_day, tale.last_day)]


class DiaryChunks(Table[DiaryChunk]):
    name, model, within = "leaves", DiaryChunk, "report__character__campaign"
    shared = columns(
        "report", first_day=Day(), packed=CompressedJson(list[tuple[int, list[str], list[str]]])
    )

    def for_player(self, member: Member) -> QuerySet[DiaryChunk]:
        return DiaryChunk.objects.filter(report__in=readable_reports(member))

    def days(self, row: DiaryChunk) -> list[int | None]:
        return [*super().days(row), *(each.day for each in diary_chunks.read(row.packed))]


class Milestones(Table[Milestone]):
    name, model, within = "milestones", Milestone, "action__campaign"
    shared = columns("character action skill level", day=Day())

    def for_player(self, member: Member) -> QuerySet[Milestone]:
        return Milestone.objects.filter(character__in=readable_characters(member))


class ReadMarkers(Table[ReadMarker]):
    name, model, within = "bookmarks", ReadMarker, "member__campaign"
    withheld = columns("member", journey=Column("party_report"))

    def for_dm(self, member: Member) -> QuerySet[ReadMarker]:
        return ReadMarker.objects.filter(member=member)


TABLES = (PartyReports(), Reports(), DiaryChunks(), Milestones(), ReadMarkers())
