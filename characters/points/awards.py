"""Awards as the DM made them: one action, for any number of characters."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet

from campaign.models import Campaign
from campaign.policies import RowPolicy
from characters.models import Entry

AWARD = RowPolicy(
    lambda member: member.campaign.actions.filter(kind="award"), "There is no such award."
)


@dataclass(frozen=True, slots=True)
class Award:
    id: int
    points: int
    reason: str
    names: list[str]


def standing_entries(campaign: Campaign) -> QuerySet[Entry]:
    """The ledger lines of awards that have not been undone."""
    return Entry.objects.filter(action__campaign=campaign, action__kind="award", undone_by=None)


def latest_awards(campaign: Campaign, count: int) -> list[Award]:
    # With `undone_by=None`, PostgreSQL's planner estimates one row and scans the whole ledger.
    undone = Exists(Entry.objects.filter(undoes=OuterRef("pk")))
    entries = Entry.objects.filter(~undone, character__deleted_at=None)
    awards = campaign.actions.filter(Exists(entries.filter(action=OuterRef("pk"))), kind="award")
    latest = entries.filter(action__in=awards.order_by("-pk")[:count])
    lines = latest.order_by("-action_id", "pk").values_list(
        "action_id", "points", "reason", "character__name", named=True
    )
    return [
        Award(*award, [line.character__name for line in given])
        for award, given in groupby(lines, attrgetter("action_id", "points", "reason"))
    ]
