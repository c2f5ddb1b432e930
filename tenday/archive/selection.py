"""Which rows go into an archive."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet

from calendar_app import models as calendar
from calendar_app.access import visible_events
from campaign.audience import Audience
from campaign.models import Action, Campaign, Member, Role
from downtime.reports.models import ReadMarker
from journal.access import PAGES, visible_versions
from journal.models import Link, Page, Picture, Version
from tenday.archive.container import Holds
from tenday.archive.tables import TABLES

Rows = dict[type[Model], QuerySet[Any] | list[Any]]


@dataclass(frozen=True, slots=True)
class Selection:
    campaign: Campaign
    holds: Holds
    keeper: int
    """The user whose place the importing DM takes."""
    rows: Rows
    """Each table's, oldest first. A table that is not named stays empty."""


def all_rows(campaign: Campaign) -> dict[type[Model], QuerySet[Any]]:
    return {table.model: table.rows_of(campaign) for table in TABLES}


def everything(campaign: Campaign) -> Selection:
    """Its keeper is the DM who has been there longest."""
    dms = campaign.members.filter(role=Role.DM).order_by("-user__is_active", "pk")
    return Selection(campaign, "everything", dms[0].user_id, {**all_rows(campaign)})


def for_dm(member: Member) -> Selection:
    """All but what others keep to themselves. What a DM could restore is in it too."""
    rows = all_rows(member.campaign)
    shared_event = ~Q(deleted_at=None) & ~Q(visibility=Audience.AUTHOR)
    shared_version = ~Q(page__deleted_at=None) & ~Q(visibility=Audience.AUTHOR)
    pages = rows[Page].filter(PAGES.open_if_present(member))
    versions = rows[Version].filter(
        Q(pk__in=visible_versions(member)) | shared_version, page__in=pages
    )
    unseen = rows[Version].exclude(pk__in=versions)
    links = rows[Link].filter(Q(to_page=None) | Q(to_page__in=pages), page__in=pages)
    # A dropped link may be all that is left of words that were once private.
    links = links.exclude(dropped=True, page__in=unseen.values("page"))
    shown = Q(pk__in=links.exclude(to_picture=None).values("to_picture"))
    narrowed: Rows = {
        Action: rows[Action].exclude(pk__in=unseen.values("action")),
        calendar.Event: rows[calendar.Event].filter(
            Q(pk__in=visible_events(member)) | shared_event
        ),
        ReadMarker: rows[ReadMarker].filter(member=member),
        Page: pages,
        Page.readers.through: rows[Page.readers.through].filter(page__in=pages),
        Version: versions,
        Version.readers.through: rows[Version.readers.through].filter(version__in=versions),
        Picture: rows[Picture].filter(shown | Q(uploader=member.user_id)),
        Link: links,
    }
    return Selection(member.campaign, "dm", member.user_id, {**rows, **narrowed})
