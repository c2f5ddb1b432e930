"""Making a new campaign from an archive: all of it, or nothing."""

import json
import zlib
from io import BytesIO
from typing import IO, Any
from uuid import uuid4

from django.db import IntegrityError, connection, transaction
from django.db.models import BinaryField, ForeignKey, Model

from calendar_app.models import Event
from campaign.accounts.stand_ins import stand_in
from campaign.digests import fingerprint
from campaign.jobs.tasks import Progress
from campaign.models import Action, Campaign, Role, User
from campaign.pictures.converting import convert
from campaign.pictures.limits import IN_A_PAGE, PORTRAIT
from characters.creation.upgrading import record_payments
from characters.models import Character, Portrait
from journal.upgrading import upgrade
from rules.errors import Refusal
from tenday.archive import checks, reading, trial
from tenday.archive.container import MANIFEST, Archive, wrong
from tenday.archive.tables import TABLES, Table
from tenday.archive.trainers import with_trainers

ROWS_AT_ONCE = 200


@transaction.atomic
def import_campaign(file: IO[bytes], dm: User, progress: Progress) -> Campaign:
    """The DM takes the place of the archive's keeper, and everyone else is a stand-in."""
    archive = Archive(file)
    importer, steps = _Importer(archive, dm), 2 * len(TABLES)
    for done, table in enumerate(TABLES, 1):
        importer.load(table)
        progress(done, steps)
    campaign = Campaign.objects.get(pk=importer.campaign.pk)
    if not campaign.members.filter(user=dm).update(role=Role.DM):
        raise wrong(MANIFEST, "its keeper is not a member of the campaign")
    for portrait in Portrait.objects.filter(character__campaign=campaign).iterator(ROWS_AT_ONCE):
        tag = fingerprint(bytes(portrait.jpeg))
        Character.everyone.filter(pk=portrait.pk).update(portrait_tag=tag)
    checks.require_whole(campaign)
    if archive.manifest.version == 1:
        characters = Character.everyone.filter(campaign=campaign)
        record_payments(characters)
        upgrade(campaign, Event.everything.filter(campaign=campaign), characters)
    trial.open_pages(
        campaign.members.get(user=dm),
        lambda done, total: progress(len(TABLES) + len(TABLES) * done // total, steps),
    )
    return campaign


class _Importer:
    """A reference is looked up only among the archive's own rows, so it can reach no others."""

    campaign: Campaign

    def __init__(self, archive: Archive, dm: User) -> None:
        self._archive = archive
        people = {
            id_: dm.pk if id_ == archive.manifest.keeper else stand_in(name).pk
            for id_, name in reading.people(archive).items()
        }
        self._ids: dict[type[Model], dict[int, int]] = {User: people}

    def load(self, table: Table) -> None:
        lines = reading.lines(self._archive, table)
        if table.model is Campaign and len(lines) != 1:
            raise wrong(table.file, "it must have exactly one line")
        if has_ids := not table.model._meta.pk.is_relation:
            fresh = _fresh_ids(table.model, len(lines))
            self._ids[table.model] = {line.id: pk for line, pk in zip(lines, fresh, strict=True)}
        rows = []
        for line in lines:
            try:
                own = {"pk": self._ids[table.model][line.id]} if has_ids else {}
                rows.append(self._row(table, line, own))
            except Refusal as refusal:
                raise wrong(table.file, refusal.message, line.number) from None
        try:
            table.rows_of(self.campaign).bulk_create(rows, ROWS_AT_ONCE)
        except IntegrityError as error:
            rule = error.__cause__.diag.constraint_name  # type: ignore[union-attr]
            raise wrong(table.file, f"a row repeats another, or breaks the rule {rule}") from None

    def _row(self, table: Table, line: reading.Line, own: dict[str, Any]) -> Model:
        if table.within == "campaign":
            own["campaign"] = self.campaign
        row = table.model(**own, **dict(self._cell(table, line, name) for name in line.cells))
        if isinstance(row, Campaign):
            checks.require_known_rules(row)
            self.campaign = row
        elif isinstance(row, Action):
            row.key = uuid4()
        checks.require_sound(self.campaign, row)
        return row

    def _cell(self, table: Table, line: reading.Line, name: str) -> tuple[str, Any]:
        column, value = table.field_of(name), line.cells[name]
        if value is None:
            return name, None
        if isinstance(column, ForeignKey):
            if column.related_model is table.model and value >= line.id:
                raise Refusal(f"{name} must be an earlier row than this one.")
            return column.attname, self._find(column.remote_field.model, name, value)
        if isinstance(column, BinaryField):
            if name in table.shapes:
                return name, zlib.compress(json.dumps(value).encode())
            target = PORTRAIT if table.model is Portrait else IN_A_PAGE
            return name, convert(BytesIO(self._archive.take(value)), target, keep_ours=True)
        if (table.model, name) == (Character, "plan"):
            return name, with_trainers(value, lambda id_: self._find(Character, "trainer", id_))
        return name, value

    def _find(self, model: type[Model], name: str, id_: int) -> int:
        if id_ not in self._ids[model]:
            raise Refusal(f"{name} is {id_}, and the archive has no such row.")
        return self._ids[model][id_]


def _fresh_ids(model: type[Model], count: int) -> list[int]:
    """Drawn before the rows are made, because rows of one table refer to each other."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
            [model._meta.db_table, count],
        )
        return sorted(pk for (pk,) in cursor.fetchall())
