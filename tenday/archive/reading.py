"""The lines of an archive's files as checked values, which still hold the archive's own ids."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db import models
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    create_model,
)

from campaign.audience import AudienceField
from campaign.models import NAME_LENGTH, NOTE_LENGTH
from rules.errors import Refusal
from tenday.archive.container import Archive, first_fault, wrong
from tenday.archive.tables import PEOPLE, Table
from tenday.archive.upgrading import NEW_TABLES, Step, steps_from

MAX_PEOPLE = 5_000
MAX_DIGITS = 15
OBJECT = TypeAdapter(dict[str, Any])

Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(3000, 1, 1, tzinfo=UTC))
]
TYPES: dict[type, Any] = {
    models.ForeignKey: int,
    models.BooleanField: bool,
    models.FloatField: Annotated[float, Field(ge=0, le=1)],
    models.DateTimeField: Moment,
    models.UUIDField: UUID,
    models.TextField: Annotated[str, Field(max_length=NOTE_LENGTH)],
    models.BinaryField: str,
}


class Row(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    id: int


class Person(Row):
    name: str = Field(min_length=1, max_length=NAME_LENGTH)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    id: int
    cells: dict[str, Any]


def people(archive: Archive) -> dict[int, str]:
    names = {}
    for line in _lines(archive, PEOPLE, Person, raw=[]):
        names[line.id] = line.cells["name"]
        if len(names) > MAX_PEOPLE:
            raise wrong(PEOPLE, f"a campaign can name at most {MAX_PEOPLE:,} people")
    return names


def lines(archive: Archive, table: Table) -> list[Line]:
    """In the order of their ids, which is the order in which things happened."""
    version = archive.manifest.version
    if version < NEW_TABLES.get(table.name, 1):
        return []
    steps = steps_from(version, table.name)
    found = _lines(archive, table.file, _row_type(table), raw=[*table.shapes], steps=steps)
    return sorted(found, key=lambda line: line.id)


def _lines(
    archive: Archive, file: str, row_type: type[Row], raw: list[str], steps: Sequence[Step] = ()
) -> Iterator[Line]:
    """The `raw` columns are checked like the rest, but kept as the JSON that they were."""
    seen = set()
    for number, stored in archive.lines(file):
        try:
            text = _upgraded(stored, steps) if steps else stored
            row = row_type.model_validate_json(text, strict=True)
            written = json.loads(text, parse_int=_modest, parse_constant=_modest)
            _require_storable(text)
        except ValidationError as error:
            raise wrong(file, first_fault(error), number) from None
        except (Refusal, ValueError) as error:
            raise wrong(file, str(error), number) from None
        if row.id in seen:
            raise wrong(file, f"an earlier line has the id {row.id} too", number)
        seen.add(row.id)
        cells = {name: written[name] if name in raw else value for name, value in row}
        yield Line(number, cells.pop("id"), cells)


def _upgraded(text: str, steps: Sequence[Step]) -> str:
    row = OBJECT.validate_json(text)
    for step in steps:
        row = step(row)
    return json.dumps(row)


def _modest(digits: str) -> int:
    if len(digits) > MAX_DIGITS or not digits[-1].isdigit():
        raise Refusal(f"A number can have at most {MAX_DIGITS} digits.")
    return int(digits)


def _require_storable(text: str) -> None:
    if r"\u0000" in text.replace("\\\\", ""):
        raise Refusal("Text cannot hold the character U+0000.")


@cache
def _row_type(table: Table) -> type[Row]:
    columns: dict[str, Any] = {}
    for name in table.columns:
        column = table.field_of(name)
        assert isinstance(column, models.Field)
        kind = table.shapes.get(name) or _type_of(column)
        columns[name] = (kind | None if column.null else kind, ...)
    return create_model(table.name, __base__=Row, **columns)


def _type_of(column: Any) -> Any:
    if isinstance(column, AudienceField):
        words = [column.get_prep_value(audience) for audience, _ in column.flatchoices]
        return Annotated[Literal[(*words,)], AfterValidator(column.to_python)]
    if column.choices:
        return Literal[(*(key for key, _ in column.choices), *[""] * column.blank)]
    if isinstance(column, models.CharField):
        return Annotated[str, Field(min_length=int(not column.blank), max_length=column.max_length)]
    if isinstance(column, models.IntegerField):
        low, high = sorted(limit.limit_value for limit in column.validators)  # type: ignore[attr-defined]
        return Annotated[int, Field(ge=low, le=high)]
    return next(kind for family, kind in TYPES.items() if isinstance(column, family))
