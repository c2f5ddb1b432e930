"""The character file: a character as JSON, by the names that a player would type."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from rules import paper, typed_stats
from rules.errors import Refusal
from rules.file_memos import read_memos
from rules.gear import GearKind
from rules.names import Index, either
from rules.records import Record
from rules.state import MAX_ENTRIES, MAX_POINTS, Item, State
from rules.system import GameSystem
from rules.systems import get_system

FORMAT = 1
MAX_BYTES = 5_000_000
SHAPES = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("dict_type", "model_type"), "should be an object in { }"),
    "list_type": "should be a list in [ ]",
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
    "string_type": "should be text",
    "string_unicode": "should be Unicode text",
    "too_long": f"should have at most {MAX_ENTRIES} entries",
}
"""Plainer words for pydantic's commonest complaints."""


def _not_a_switch(number: object) -> object:
    if isinstance(number, bool):
        raise ValueError("should be a whole number")
    return number


def _as_on_paper(number: object) -> object:
    """“34%”, and a pasted minus sign."""
    return number.strip().removesuffix("%").replace("−", "-") if isinstance(number, str) else number


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Score = Annotated[Whole, BeforeValidator(_as_on_paper)]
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


class Listed(Typed):
    """An entry of a list, for which a name alone will do."""

    name: Name

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class FileTrait(Listed):
    level: Whole | None = None
    subject: str = Field("", alias="for")
    variant: str = ""


class FileItem(Listed):
    quantity: Whole = 1
    note: str = Field("", max_length=500)
    kind: str = ""
    gear: dict[str, Any] = {}
    stowed: bool = False


class FileCharacter(Typed):
    format: Whole
    rulebook: str
    name: Name
    stats: dict[str, Score]
    traits: list[FileTrait] = Field([], max_length=MAX_ENTRIES)
    skills: dict[str, Score | None] = Field({}, max_length=MAX_ENTRIES)
    progress: dict[str, Annotated[Whole, Field(ge=-MAX_POINTS)]] = Field({}, max_length=MAX_ENTRIES)
    equipment: list[FileItem] = []
    details: dict[str, Annotated[str, Field(max_length=200)] | None] = {}
    memos: dict[str, Any] = {}
    points: Whole = Field(0, ge=0, le=MAX_POINTS)
    money: str = "0"
    notes: str = Field("", max_length=100_000)

    @field_validator("format")
    @classmethod
    def _is_readable(cls, number: int) -> int:
        if number != FORMAT:
            raise Refusal(f"This file has format {number}; this Tenday reads format {FORMAT}.")
        return number


PARTS: dict[object, type[Typed]] = {"traits": FileTrait, "equipment": FileItem}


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


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "The file is empty."
    if re.match(r".?,\s*[]}]", before[-1:] + after):
        cause = "remove the comma before the closing bracket"
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON cannot hold comments"
    elif after.startswith(("“", "”", "‘", "'")):
        cause = 'put text between straight double quotes (")'
    else:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    near = after.partition("\n")[0][:20].strip()
    place = f"at {near!r}" if near else "at its end"
    return f"Line {error.lineno} is not valid JSON {place}: {cause}."


def _field_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    steps = (f"entry {step + 1}" if isinstance(step, int) else step[:60] for step in fault["loc"])
    place = f"“{' › '.join(steps)}”"
    if fault["type"] == "missing":
        return f"{place} is missing."
    if fault["type"] == "extra_forbidden":
        part = PARTS.get(fault["loc"][0], FileCharacter) if fault["loc"][1:] else FileCharacter
        keys = (field.alias or name for name, field in part.model_fields.items())
        return f"{place} is not known. The keys there can be {either(keys)}."
    wanted = SHAPES.get(fault["type"]) or re.sub(r"^.*?(?=should)", "", fault["msg"])
    return f"{place} {wanted}, but is {json.dumps(fault['input'], ensure_ascii=False)[:40]}."


def _parse(raw: bytes) -> FileCharacter:
    if len(raw) > MAX_BYTES:
        raise Refusal(f"A character file can be at most {MAX_BYTES // 1_000_000} MB.")
    try:
        data = json.loads(raw, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save the character as JSON in UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(_json_fault(error)) from None
    except (ValueError, RecursionError):
        raise Refusal("This has a number too long, or lists too deep, for a character.") from None
    if not isinstance(data, dict):
        raise Refusal("This is not a character file: it should hold one JSON object.")
    try:
        return FileCharacter.model_validate(data)
    except ValidationError as error:
        raise Refusal(_field_fault(error)) from None


def _by_key(named: dict[str, Any], key_for: Callable[[str], str]) -> dict[str, Any]:
    return _without_repeats([(key_for(name), value) for name, value in named.items()])


def _item(system: GameSystem, listed: FileItem) -> Item:
    item = Item(name=listed.name, quantity=listed.quantity, note=listed.note)
    if not (listed.kind or listed.gear or listed.stowed):
        return item
    kinds = Index[GearKind]("kind of gear")
    for known in system.gear_kinds.values():
        kinds.add(known, known.name, [known.key])
    try:
        if not system.gear_kinds:
            raise Refusal(f"In {system.rulebook.name}, an item has only a quantity and a note.")
        if not listed.kind:
            raise Refusal(f"Give its “kind”: {either(system.gear_kinds)}.")
        kind = kinds.find(listed.kind)
        gear = kind.checked(_by_key(listed.gear, lambda key: key.strip().lower()))
    except Refusal as refusal:
        raise Refusal(f"{listed.name}: {refusal.message}") from None
    return item.but(kind=kind.key, gear=gear, stowed=listed.stowed)


def read_character(raw: bytes) -> LoadedCharacter:
    file = _parse(raw)
    system = get_system(file.rulebook)
    book = system.rulebook
    details = Index[str]("detail")
    for detail in book.details.values():
        details.add(detail.key, detail.name)
    state = State(
        stats=typed_stats.completed(
            book, _by_key(file.stats, lambda name: book.find_stat(name).key)
        ),
        details=_by_key({name: text for name, text in file.details.items() if text}, details.find),
        points=file.points,
        money=paper.read_money(file.money or "0", book.words.currency),
    )
    for trait in file.traits:
        held = book.find_trait(trait.name, trait.level, trait.subject, trait.variant)
        state = paper.add_trait(book, state, held)
    progress = _by_key(file.progress, lambda name: book.find_skill(name).id)
    for name, level in file.skills.items():
        ref = book.find_skill(name)
        state = paper.add_skill(system, state, ref, level, progress.pop(ref.id, 0))
    if strays := [name for name in file.progress if book.find_skill(name).id in progress]:
        raise Refusal(f"“progress” names {either(strays, 'and')}, which “skills” does not.")
    for item in file.equipment:
        state = paper.add_item(state, _item(system, item))
        state = system.equipped(state) if item.kind else state
    return LoadedCharacter(system, file.name, read_memos(system, file.memos, state), file.notes)
