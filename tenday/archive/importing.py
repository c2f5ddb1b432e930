"""Making a new campaign from an archive: all of it, or nothing."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from calendar_app.clock import calendar_of
from campaign.accounts.absent_users import create_absent_user
from campaign.events import outbox
from campaign.export_base import Column, PictureFile, Table
from campaign.jobs.tasks import Progress
from campaign.models import Campaign, Role, User
from rules.errors import Refusal
from tenday.archive import page_check, reading, upgrading
from tenday.archive.container import MANIFEST, Archive, fault_in
from tenday.archive.contents import TABLES
from tenday.archive.scratch import DiskMap, NewMap, scratch_space

BYTES_AT_ONCE = 200_000
"""How many bytes of lines are gathered before their rows are inserted in one query."""
IDS_AT_ONCE = 10_000


@transaction.atomic
def import_campaign(file: IO[bytes], dm: User, progress: Progress) -> Campaign:
    """The DM takes the place of the archive's keeper. Everyone else becomes an absent user."""
    archive, steps = Archive(file), 2 * len(TABLES)
    with scratch_space() as new_map:
        importer = _Importer(archive, dm, new_map)
        for done, table in enumerate(TABLES, 1):
            importer.load(table)
            progress(done, steps)
    campaign = Campaign.objects.get(pk=importer.campaign.pk)
    if not campaign.members.filter(user=dm).update(role=Role.DM):
        raise fault_in(MANIFEST, "its keeper is not a member of the campaign")
    for table in TABLES:
        with _locating_errors(table):
            table.check_stored(campaign)
    upgrading.upgrade_stored(campaign, archive.manifest.version)
    for table in TABLES:
        table.rebuild(campaign)
    outbox.fill([campaign.pk])
    page_check.open_pages(
        campaign.members.get(user=dm),
        lambda done, total: progress(len(TABLES) + len(TABLES) * done // total, steps),
    )
    return campaign


def check_row(table: Table[Any], campaign: Campaign, row: Model) -> None:
    table.check(campaign, row)
    for day in table.days(row):
        if day is not None and day not in calendar_of(campaign).all_days:
            raise Refusal(f"Day {day} is outside the campaign’s calendar.")


@contextmanager
def _locating_errors(table: Table[Any], line: int | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise fault_in(table.file, refusal.message, line) from refusal


class _Importer:
    """Loads tables. References resolve only to the archive's own rows, never to the site's."""

    campaign: Campaign

    def __init__(self, archive: Archive, dm: User, new_map: NewMap) -> None:
        self._archive = archive
        self._pks: dict[type[Model], DiskMap[int]] = defaultdict(new_map)
        for id_, name in reading.people(archive).items():
            is_keeper = id_ == archive.manifest.keeper
            self._pks[User][id_] = dm.pk if is_keeper else create_absent_user(name).pk

    def load(self, table: Table[Any]) -> None:
        with scratch_space() as new_map:
            lines = reading.lines(self._archive, table, new_map)
            if table.model is Campaign and len(lines) != 1:
                raise fault_in(table.file, "it must have exactly one line")
            if not table.model._meta.pk.is_relation:
                for id_, pk in zip(lines, _fresh_pks(table.model, len(lines)), strict=True):
                    self._pks[table.model][id_] = pk
            rows, size = [], 0
            for line in lines.values():
                with _locating_errors(table, line.number):
                    rows.append(self._row(table, line))
                size += line.size
                if size > BYTES_AT_ONCE or table.pictures:
                    self._store(table, rows)
                    rows, size = [], 0
            self._store(table, rows)
        # PostgreSQL would otherwise hold every row's deferred checks in memory until the commit.
        connection.check_constraints()

    def _store(self, table: Table[Any], rows: list[Model]) -> None:
        try:
            table.all_rows(self.campaign).bulk_create(rows)
        except IntegrityError as error:
            rule = error.__cause__.diag.constraint_name  # type: ignore[union-attr]
            raise fault_in(
                table.file, f"a row repeats another, or breaks the rule {rule}"
            ) from None

    def _row(self, table: Table[Any], line: reading.Line) -> Model:
        fields = {each.field.attname: self._value(table, each, line) for each in table.columns}
        if not table.model._meta.pk.is_relation:
            fields["pk"] = self._pks[table.model][line.id]
        if table.within == "campaign":
            fields["campaign"] = self.campaign
        row: Model = table.build(**fields)
        if isinstance(row, Campaign):
            self.campaign = row
        check_row(table, self.campaign, row)
        return row

    def _value(self, table: Table[Any], column: Column, line: reading.Line) -> Any:
        if (value := line.cells[column.name]) is None:
            return None
        if isinstance(column, PictureFile):
            return self._archive.picture(value, column.target)
        if column.field.related_model is table.model and value >= line.id:
            raise Refusal(f"{column.name} must be an earlier row than this one.")
        return column.load(value, self._renumber)

    def _renumber(self, model: type[Model], id_: int, name: str) -> int:
        if (pk := self._pks[model].get(id_)) is None:
            raise Refusal(f"{name} is {id_}, and the archive has no such row.")
        return pk


def _fresh_pks(model: type[Model], count: int) -> Iterator[int]:
    """Reserve primary keys before inserting, because rows of one table refer to each other."""
    with connection.cursor() as cursor:
        for drawn in range(0, count, IDS_AT_ONCE):
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [model._meta.db_table, min(IDS_AT_ONCE, count - drawn)],
            )
            yield from sorted(pk for (pk,) in cursor.fetchall())
