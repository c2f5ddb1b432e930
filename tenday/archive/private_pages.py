"""A member's private pages and events, which only their own export and the command's carry."""

from dataclasses import dataclass, fields
from io import BytesIO
from typing import IO, Any
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import Model

from calendar_app import models as calendar
from calendar_app.clock import calendar_of
from calendar_app.events import services as events
from campaign.actions import lock
from campaign.audience import Audience
from campaign.jobs.tasks import Progress
from campaign.models import Campaign, Member
from campaign.pictures.converting import convert
from campaign.pictures.limits import IN_A_PAGE
from characters.models import Character
from journal.models import Kind, Link, Page, Picture, Version
from journal.pages import services as pages
from journal.prose import links, pictures
from journal.prose.names import fold
from journal.prose.private_passages import PRIVATE_NOTES
from journal.prose.syntax import parse
from rules.errors import Refusal
from tenday.archive import checks, reading
from tenday.archive.container import Archive
from tenday.archive.tables import TABLES

Cells = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Brought:
    pages: int
    events: int
    already_here: int


def came_with(absent: Member) -> bool:
    """Whether the imported archive held any. An import makes pages of private notes itself."""
    campaign, own = absent.campaign, {"author": absent.user_id}
    written = campaign.pages.filter(**own, visibility=Audience.AUTHOR)
    noted = campaign.events.filter(**own, visibility=Audience.AUTHOR)
    return any(rows.exclude(title__endswith=PRIVATE_NOTES).exists() for rows in (written, noted))


def bring_in(member: Member, file: IO[bytes], progress: Progress) -> Brought:
    """Give a member those of the archive's keeper that they lack: all of them, or none."""
    export = _Export(Archive(file), member.campaign)
    written = export.own(Page, Audience.AUTHOR)
    noted = export.own(calendar.Event, Audience.AUTHOR)
    if not written and not noted:
        raise Refusal(
            "This archive has no private pages or events of whoever exported it. "
            "Use the one that you exported yourself, on the old site."
        )
    # Pictures are decoded before the campaign is locked.
    shown = export.pictures({token for page in written for token in parse(page["text"]).pictures})
    new_pages = []
    with transaction.atomic():
        lock(member.campaign_id)
        for done, page in enumerate(written, 1):
            if new := _add_page(member, page, shown):
                new_pages.append((new, page["id"]))
            progress(done, len(written))
        for new, id_ in new_pages:
            _relink(new, export.links_of(id_))
        new_events = sum(_add_event(member, event) for event in noted)
    return Brought(len(new_pages), new_events, len(written + noted) - len(new_pages) - new_events)


class _Export:
    """The few tables of an archive that private pages and events need."""

    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        self._archive, self._campaign = archive, campaign
        needed = (Campaign, calendar.Event, Character, Page, Picture, Link)
        self._rows: dict[type[Model], dict[int, Cells]] = {
            table.model: {
                line.id: line.cells | {"id": line.id} for line in reading.lines(archive, table)
            }
            for table in TABLES
            if table.model in needed
        }
        if [row["created_at"] for row in self._rows[Campaign].values()] != [campaign.created_at]:
            raise Refusal(f"This is the archive of another campaign, not of {campaign}.")
        self._links: dict[int, list[Cells]] = {}
        for link in self._rows[Link].values():
            if not link["dropped"] and not link["in_dm_text"]:
                self._links.setdefault(link["page"], []).append(link)

    def own(self, model: type[Model], private: str) -> list[Cells]:
        wanted = (self._archive.manifest.keeper, private, None)
        rows = self._rows[model].values()
        return [r for r in rows if (r["author"], r["visibility"], r["deleted_at"]) == wanted]

    def pictures(self, tokens: set[UUID]) -> dict[UUID, bytes]:
        """Those that the campaign lacks."""
        lacking = tokens - set(self._campaign.pictures.values_list("token", flat=True))
        files = {r["token"]: r["content"] for r in self._rows[Picture].values()}
        return {
            token: convert(BytesIO(self._archive.take(files[token])), IN_A_PAGE, keep_ours=True)
            for token in lacking & files.keys()
        }

    def links_of(self, page_id: int) -> list[tuple[str, int | None, str]]:
        """Each name of a page's text, with its day, or with what its target is now called."""
        found = []
        for link in self._links.get(page_id, ()):
            title = self._rows[Page].get(link["to_page"], {}).get("title", "")
            name = self._rows[Character].get(link["to_character"], {}).get("name", "")
            found.append((link["name"], link["to_day"], title or name))
        return found


def _add_page(member: Member, row: Cells, shown: dict[UUID, bytes]) -> Page | None:
    text = row["text"]
    for token in parse(text).pictures & shown.keys():
        # With the same key, a picture that was brought in before is not added again.
        act = pictures.add_picture(member, uuid5(token, str(member.pk)), content=shown[token])
        text = text.replace(f"picture:{token}", f"picture:{pictures.token_of(act)}")
    own = member.campaign.pages.filter(author=member.user_id, deleted_at=None)
    if Version.objects.filter(page__in=own, title=row["title"], text=text).exists():
        return None
    kind = row["kind"] if member.is_dm or row["kind"] != Kind.HANDOUT else Kind.NOTE
    checks.require_sound(member.campaign, Page(day=row["day"]))
    act = pages.write(
        member,
        uuid4(),
        title=row["title"],
        kind=kind,
        day=row["day"],
        text=text,
        dm_text=row["dm_text"],
        visibility=Audience.AUTHOR,
    )
    return act.versions.get().page


def _relink(page: Page, meant: list[tuple[str, int | None, str]]) -> None:
    """`[[today]]` keeps its day, and a link to something that was renamed keeps its target."""
    all_days = calendar_of(page.campaign).all_days
    renamed = {(name, title) for name, _, title in meant if title and fold(title) != name}
    bearers = links.look_up(page.campaign, (title for _, title in renamed))
    for name, day, _ in meant:
        if day is not None and day in all_days:
            page.links.filter(name=name, to_page=None, to_character=None).update(to_day=day)
    for name, title in renamed:
        if page.links.filter(name=name).exists():
            for bearer in bearers[fold(title)][1:]:
                page.links.create(name=name, **bearer._asdict())


def _add_event(member: Member, row: Cells) -> bool:
    details = {field.name: row[field.name] for field in fields(events.Details)}
    if member.campaign.events.filter(author=member.user_id, **details).exists():
        return False
    checks.require_sound(member.campaign, calendar.Event(**details))
    events.add(member, uuid4(), details=events.Details(**details))
    return True
