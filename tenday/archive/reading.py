"""The lines of an archive's files as checked values, which still hold the archive's own ids."""

import json
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, create_model

from campaign.export_base import Json, Table
from campaign.models import NAME_LENGTH
from rules.errors import Refusal
from tenday.archive import upgrading
from tenday.archive.container import Archive, fault_in, first_fault
from tenday.archive.contents import PEOPLE
from tenday.archive.scratch import DiskMap, NewMap

MAX_PEOPLE = 5_000
MAX_DIGITS = 15
OBJECT = TypeAdapter(dict[str, Any])


class Row(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    id: int


class Person(Row):
    name: str = Field(min_length=1, max_length=NAME_LENGTH)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    size: int
    id: int
    cells: dict[str, Any]


def people(archive: Archive) -> dict[int, str]:
    names: dict[int, str] = {}
    for line in _parse(archive, PEOPLE, Person):
        _require_new(PEOPLE, line, names)
        names[line.id] = line.cells["name"]
        if len(names) > MAX_PEOPLE:
            raise fault_in(PEOPLE, f"a campaign can name at most {MAX_PEOPLE:,} people")
    return names


def lines(archive: Archive, table: Table[Any], new_map: NewMap) -> DiskMap[Line]:
    """A table's validated lines, by id. Ids are in chronological order."""
    found, version = new_map(), archive.manifest.version
    if upgrading.has_table(version, table.name):
        raw = [column.name for column in table.columns if isinstance(column, Json)]
        changes = upgrading.row_changes(version, table.name)
        for line in _parse(archive, table.file, _row_type(table), raw, changes):
            _require_new(table.file, line, found)
            found[line.id] = line
    return found


def _require_new(file: str, line: Line, ids: Container[int]) -> None:
    if line.id in ids:
        raise fault_in(file, f"an earlier line has the id {line.id} too", line.number)


def _parse(
    archive: Archive,
    file: str,
    row_type: type[Row],
    raw: Sequence[str] = (),
    changes: Sequence[upgrading.RowChange] = (),
) -> Iterator[Line]:
    """The `raw` columns are checked like the rest, but kept as the JSON that they were."""
    for number, stored in archive.lines(file):
        try:
            text = _upgraded(stored, changes) if changes else stored
            row = row_type.model_validate_json(text, strict=True)
            written = DECODER.decode(text)
            _require_storable(text)
        except ValidationError as error:
            raise fault_in(file, first_fault(error), number) from None
        except (Refusal, ValueError) as error:
            raise fault_in(file, str(error), number) from None
        cells = vars(row) | {name: written[name] for name in raw}
        yield Line(number, len(text), cells.pop("id"), cells)


def _upgraded(text: str, changes: Sequence[upgrading.RowChange]) -> str:
    row = OBJECT.validate_json(text)
    for change in changes:
        row = change(row)
    return json.dumps(row)


def _bounded_int(digits: str) -> int:
    if len(digits) > MAX_DIGITS or not digits[-1].isdigit():
        raise Refusal(f"A number can have at most {MAX_DIGITS} digits.")
    return int(digits)


DECODER = json.JSONDecoder(parse_int=_bounded_int, parse_constant=_bounded_int)


def _require_storable(text: str) -> None:
    if r"\u0000" in text.replace("\\\\", ""):
        raise Refusal("Text cannot hold the character U+0000.")


@cache
def _row_type(table: Table[Any]) -> type[Row]:
    fields: dict[str, Any] = {column.name: (column.shape, ...) for column in table.columns}
    return create_model(table.name, __base__=Row, **fields)
