"""Writing an archive, from one snapshot of the database."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db import connection, transaction
from django.db.models import BinaryField, ForeignKey, Model, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from campaign.audience import AudienceField
from campaign.jobs.tasks import Progress
from campaign.models import Campaign, Member, User
from characters.models import Character
from rules.errors import Refusal
from tenday.archive import container
from tenday.archive.players_copy import for_player
from tenday.archive.selection import Selection, everything, for_dm
from tenday.archive.tables import PEOPLE, PICTURE_TYPES, TABLES, Table
from tenday.archive.trainers import with_trainers

ROWS_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Exported:
    campaign: Campaign
    unpacked: int
    is_partial: bool

    @property
    def file_name(self) -> str:
        name = slugify(self.campaign.name, allow_unicode=True)[:60] or "campaign"
        return f"{name}-{timezone.localdate()}{'-player' * self.is_partial}.zip"

    @property
    def warning(self) -> str:
        if self.unpacked <= container.MAX_BYTES:
            return ""
        return f"{container.TOO_LARGE} to be imported. This one is larger: keep a backup as well."


def export_everything(campaign_id: int, file: IO[bytes], progress: Progress) -> Exported:
    with _snapshot():
        if not (campaign := Campaign.everything.filter(pk=campaign_id).first()):
            raise Refusal(f"There is no campaign {campaign_id}. Its id is in its pages’ address.")
        return _write(everything(campaign), file, progress)


def export_as(member: Member, file: IO[bytes], progress: Progress) -> Exported:
    """Only what one member may see."""
    with _snapshot():
        seats = Member.objects.select_related("campaign", "user")
        if not (seat := seats.filter(pk=member.pk, role=member.role).first()):
            raise Refusal("Your place in this campaign has just changed. Export it again.")
        return _write(for_dm(seat) if seat.is_dm else for_player(seat), file, progress)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the database as the first did. The table plays on meanwhile."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _write(selection: Selection, file: IO[bytes], progress: Progress) -> Exported:
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        writer = _Writer(packed)
        for done, table in enumerate(TABLES, 1):
            writer.write_table(table, selection.rows.get(table.model, []))
            progress(done, len(TABLES))
        keeper = writer.person(selection.keeper)
        writer.write_people()
        manifest = container.Manifest(
            exported_at=timezone.now(), holds=selection.holds, keeper=keeper
        )
        packed.writestr(container.MANIFEST, manifest.model_dump_json(indent=2))
        unpacked = sum(each.file_size for each in packed.infolist())
        return Exported(selection.campaign, unpacked, is_partial=selection.holds == "player")


class _Writer:
    """Numbers each table's rows from 1, so that no gap tells of a row that was left out."""

    def __init__(self, packed: ZipFile) -> None:
        self._zip = packed
        self._numbers: dict[type[Model], dict[int, int]] = defaultdict(dict)

    def person(self, user_id: int) -> int:
        people = self._numbers[User]
        return people.setdefault(user_id, len(people) + 1)

    def write_people(self) -> None:
        users = User.objects.in_bulk(self._numbers[User])
        people = self._numbers[User].items()
        self._write_lines(PEOPLE, ({"id": n, "name": str(users[pk])} for pk, n in people))

    def write_table(self, table: Table, rows: QuerySet[Any] | list[Any]) -> None:
        ids = [r.pk for r in rows] if isinstance(rows, list) else rows.values_list("pk", flat=True)
        numbers = self._numbers[table.model] = {pk: n for n, pk in enumerate(ids, 1)}
        each = rows if isinstance(rows, list) else rows.iterator(ROWS_AT_ONCE)
        self._write_lines(table.file, (self._line(table, row, numbers[row.pk]) for row in each))

    def _write_lines(self, name: str, lines: Iterable[dict[str, Any]]) -> None:
        # A zip takes one file at a time, and making a line may write a picture.
        text = BytesIO()
        for line in lines:
            text.write(f"{json.dumps(line, ensure_ascii=False, default=str)}\n".encode())
        self._zip.writestr(name, text.getvalue())

    def _line(self, table: Table, row: Model, number: int) -> dict[str, Any]:
        return {"id": number} | {
            name: self._cell(table, row, name, number) for name in table.columns
        }

    def _cell(self, table: Table, row: Model, name: str, number: int) -> Any:
        column = table.field_of(name)
        value = row.serializable_value(column.name)
        if value is None:
            return None
        if isinstance(column, ForeignKey):
            if column.related_model is User:
                return self.person(value)
            numbers = self._numbers[column.remote_field.model]
            return numbers.get(value) if column.null else numbers[value]
        if isinstance(column, AudienceField):
            return column.get_prep_value(value)
        if isinstance(column, BinaryField):
            if name in table.shapes:
                return json.loads(zlib.decompress(value))
            path = f"{table.name}/{number}.{PICTURE_TYPES[table.model]}"
            self._zip.writestr(path, value, ZIP_STORED)
            return path
        if (table.model, name) == (Character, "plan"):
            return with_trainers(value, self._numbers[Character].get)
        return value.isoformat() if isinstance(value, datetime) else value
