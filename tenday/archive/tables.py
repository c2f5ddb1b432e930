"""What an archive holds: every table and column, and every one that is left out on purpose.

This is a promise to each archive ever written. A change here needs a new `container.VERSION`,
and a step in `upgrading.py` for the older versions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, QuerySet

from calendar_app.arithmetic import Calendar
from calendar_app.models import Advance, Event, FormerCalendar, PastRepeats, TimeOfDay
from campaign.jobs.models import Job, Piece
from campaign.models import Action, Campaign, Invitation, Member
from characters import models as sheets
from downtime.reports.models import DiaryChunk, PartyReport, ReadMarker, Report
from downtime.reports.summary import Summary
from journal.models import Link, Page, Picture, Version
from rules.catalogue.house_rules import HouseRules
from rules.character.changes import Change
from rules.character.state import State
from rules.checks.rolls import Attempt, Outcome
from rules.downtime.plans import Plan
from rules.encounter.account import Told
from rules.encounter.fight import Fight
from rules.expressions.notation.terms import Result
from table.calls.models import Call, Opening, RollRequest
from table.dicebox.models import Message, Throw
from table.encounters.models import Encounter, Line, Participant, Step

Diary = list[tuple[int, list[str], list[str]]]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    model: type[Model]
    within: str
    """The lookup that leads to the campaign."""
    plain: str
    """The names of the columns that hold a value, a reference or a picture."""
    shapes: Mapping[str, Any] = field(default_factory=dict)
    """The columns that hold JSON, each with its type."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The model's field for each column that is named otherwise."""

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @property
    def columns(self) -> list[str]:
        return [*self.plain.split(), *self.shapes]

    def field_of(self, column: str) -> Any:
        return self.model._meta.get_field(self.renamed.get(column, column))

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        """Oldest first, deleted ones included."""
        return QuerySet(self.model).filter(**{self.within: campaign.pk}).order_by("pk")


PEOPLE = "people.jsonl"
"""Of a user, only the name that the table knows them by. No login, password or e-mail address."""

# A table refers only to people, to tables above it and to itself.
TABLES = (
    Table(
        "campaign",
        Campaign,
        "pk",
        "name game day open_sheets physical_dice archived created_at",
        {"calendar": Calendar, "house_rules": HouseRules},
    ),
    Table("members", Member, "campaign", "user role joined_at"),
    Table("actions", Action, "campaign", "actor kind day created_at"),
    Table("advances", Advance, "action__campaign", "action days undoes"),
    Table("times_of_day", TimeOfDay, "action__campaign", "action finger"),
    Table("former_calendars", FormerCalendar, "action__campaign", "action", {"calendar": Calendar}),
    Table(
        "events",
        Event,
        "campaign",
        "author title text day days repeats until visibility is_reminder announced_at deleted_at",
        {"past": PastRepeats},
    ),
    Table(
        "characters",
        sheets.Character,
        "campaign",
        "owner name is_npc is_shown status notes notes_shared dm_notes created_at deleted_at",
        {"data": State, "draft": dict[str, Any], "plan": Plan},
    ),
    Table("portraits", sheets.Portrait, "character__campaign", "character jpeg"),
    Table(
        "entries",
        sheets.Entry,
        "character__campaign",
        "character action summary reason points money by_chance undoes",
        {"changes": list[Change]},
    ),
    Table("journeys", PartyReport, "action__campaign", "action place asked days miles"),
    Table(
        "reports",
        Report,
        "character__campaign",
        "journey character stop",
        {"told": Summary},
        renamed={"journey": "party_report"},
    ),
    Table(
        "leaves", DiaryChunk, "report__character__campaign", "report first_day", {"packed": Diary}
    ),
    Table("milestones", sheets.Milestone, "action__campaign", "character action day skill level"),
    Table(
        "bookmarks",
        ReadMarker,
        "member__campaign",
        "member journey",
        renamed={"journey": "party_report"},
    ),
    Table(
        "rolls",
        sheets.Roll,
        "campaign",
        "action character opponent retry_of note audience physical physical_defence chance",
        {"asked": Attempt, "rolled": Outcome},
    ),
    Table(
        "calls",
        Call,
        "campaign",
        "action title note audience company challenger",
        {"asked": Attempt, "opened": Opening},
    ),
    Table(
        "summonses",
        RollRequest,
        "call__campaign",
        "call character title standing reason roll retry_of defended_in",
    ),
    Table(
        "throws",
        Throw,
        "campaign",
        "action character expression audience physical",
        {"named": list[str], "rolled": Result},
    ),
    Table("messages", Message, "campaign", "action text"),
    Table("encounters", Encounter, "campaign", "name phase day deleted_at", {"data": Fight}),
    Table("participants", Participant, "encounter__campaign", "encounter character combatant"),
    Table(
        "steps", Step, "encounter__campaign", "encounter action summary physical", {"before": Fight}
    ),
    Table("lines", Line, "step__encounter__campaign", "step round secret roll", {"data": Told}),
    Table(
        "pages",
        Page,
        "campaign",
        "author kind title text dm_text day visibility drafted_at created_at updated_at deleted_at",
    ),
    Table("page_readers", Page.readers.through, "page__campaign", "page user"),
    Table(
        "versions",
        Version,
        "page__campaign",
        "page action kind title text dm_text day visibility only_dm_text withdrawn",
    ),
    Table("version_readers", Version.readers.through, "version__page__campaign", "version user"),
    Table("pictures", Picture, "campaign", "uploader token content created_at"),
    Table(
        "links",
        Link,
        "page__campaign",
        "page name in_dm_text dropped to_page to_character to_day to_picture",
    ),
)

PICTURE_TYPES = {sheets.Portrait: "jpg", Picture: "webp"}

LEFT_OUT_MODELS = {
    Invitation: "Its link would let anyone who has the file into the campaign.",
    Job: "Work in progress on one site.",
    Piece: "Part of a job.",
}

LEFT_OUT_COLUMNS = {
    (Campaign, "revision"): "Means something only to open pages.",
    (Campaign, "deleted_at"): "Whoever imports a campaign wants it back.",
    (Action, "key"): "Guards against a double click on one site.",
    (sheets.Character, "portrait_tag"): "Worked out again from the portrait.",
    (Line, "key"): "Random, and unique on a site.",
}
