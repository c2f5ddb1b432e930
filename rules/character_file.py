"""The character file: a character as JSON, by the names that a player would type."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rules import paper
from rules.errors import Refusal
from rules.names import Index, either
from rules.schema import Record
from rules.state import MAX_ENTRIES, MAX_POINTS, MAX_STAT, Item, State
from rules.system import GameSystem
from rules.systems import get_system

FORMAT = 1
MAX_BYTES = 5_000_000


def _not_a_switch(number: object) -> object:
    if isinstance(number, bool):
        raise ValueError("should be a number")
    return number


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Name = Annotated[str, Field(min_length=1, max_length=200)]


class Typed(Record):
    """Part of a file that a person may have written by hand."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        pairs = [(key.strip().lower(), value) for key, value in data.items() if value is not None]
        return _without_repeats(pairs)


class FileTrait(Typed):
    name: Name
    level: Whole | None = None
    subject: str = Field("", alias="for")
    variant: str = ""


class FileItem(Typed):
    name: Name
    quantity: Whole = 1
    note: str = Field("", max_length=500)


class FileCharacter(Typed):
    format: Whole
    rulebook: str
    name: Name
    stats: dict[str, Annotated[Whole, Field(ge=1, le=MAX_STAT)]]
    traits: list[FileTrait] = Field([], max_length=MAX_ENTRIES)
    skills: dict[str, Whole | None] = Field({}, max_length=MAX_ENTRIES)
    progress: dict[str, Whole] = Field({}, max_length=MAX_ENTRIES)
    equipment: list[FileItem] = []
    details: dict[str, Name] = {}
    points: Whole = Field(0, ge=0, le=MAX_POINTS)
    money: Decimal | str = Decimal(0)
    notes: str = Field("", max_length=100_000)


@dataclass(frozen=True, slots=True)
class LoadedCharacter:
    system: GameSystem
    name: str
    state: State
    notes: str


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"“{key}” is listed twice.")
        found[key] = value
    return found


def _parse(raw: bytes) -> FileCharacter:
    if len(raw) > MAX_BYTES:
        raise Refusal(f"A character file can be at most {MAX_BYTES // 1_000_000} MB.")
    try:
        data = json.loads(raw, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not a character file: it is not valid JSON ({error}).") from None
    if not isinstance(data, dict):
        raise Refusal("This is not a character file: it should hold one JSON object.")
    if data.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise Refusal(f"This file has format {data['format']}; this Tenday reads format {FORMAT}.")
    try:
        return FileCharacter.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        problems = {"missing": "is missing", "extra_forbidden": "is not part of a character file"}
        problem = problems.get(first["type"], f"is wrong: {first['msg'].lower()}")
        raise Refusal(f"“{place}” {problem}.") from None


def _by_key(named: dict[str, Any], key_for: Callable[[str], str]) -> dict[str, Any]:
    return _without_repeats([(key_for(name), value) for name, value in named.items()])


def _stats(system: GameSystem, named: dict[str, int]) -> dict[str, int]:
    book = system.rulebook
    stats = _by_key(named, lambda name: book.find_stat(name).key)
    if derived := [book.stat_names[key] for key in stats if book.stats[key].formula]:
        raise Refusal(f"Leave out {either(derived, 'and')}: only rolled stats go in the file.")
    if missing := [s.name for s in book.rolled_stats if not s.optional and s.key not in stats]:
        raise Refusal(f"The stats lack {either(missing, 'and')}.")
    return stats


def read_character(raw: bytes) -> LoadedCharacter:
    file = _parse(raw)
    system = get_system(file.rulebook)
    book = system.rulebook
    details = Index[str]("detail")
    for detail in book.details.values():
        details.add(detail.key, detail.name)
    state = State(
        stats=_stats(system, file.stats),
        details=_by_key(file.details, details.find),
        points=file.points,
        money=paper.read_money(str(file.money)),
    )
    for trait in file.traits:
        held = book.find_trait(trait.name, trait.level, trait.subject, trait.variant)
        state = paper.add_trait(book, state, held)
    progress = _by_key(file.progress, lambda name: book.find_skill(name).id)
    for name, level in file.skills.items():
        ref = book.find_skill(name)
        state = paper.add_skill(system, state, ref, level, progress.pop(ref.id, 0))
    if progress:
        raise Refusal(f"“progress” names {either(progress, 'and')}, which “skills” does not.")
    for item in file.equipment:
        state = paper.add_item(state, Item(**item.model_dump()))
    return LoadedCharacter(system, file.name, state, file.notes)
