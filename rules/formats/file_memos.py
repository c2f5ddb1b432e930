"""A game's memos in a character file: by kind, each with a name and that kind's facts."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from rules.character.memos import SheetRecord, record_classes
from rules.character.state import MAX_MONEY, State
from rules.errors import Refusal
from rules.formats.paper import MAX_LINE
from rules.game import Game
from rules.names import Index, either


def _facts(system: Game, kind: type[SheetRecord], written: object) -> Iterator[tuple[str, Any]]:
    if isinstance(written, str):
        written = {"name": written}
    if not isinstance(written, dict):
        raise Refusal("should be a name, or an object in { }.")
    for typed, fact in written.items():
        key = "_".join(typed.lower().split())
        if key not in kind.model_fields:
            raise Refusal(f"has no “{typed[:60]}”. Its keys can be {either(kind.model_fields)}.")
        if isinstance(fact, int) and abs(fact) > MAX_MONEY:
            raise Refusal(f"has too large a number for “{key}”.")
        if isinstance(fact, str) and any(len(line) > MAX_LINE for line in fact.split("\n")):
            raise Refusal(f"has more than {MAX_LINE} characters for “{key}”.")
        if key == "skill" and isinstance(fact, str) and system.rulebook.is_skill(fact):
            yield key, system.rulebook.named_skill(fact).key
        elif fact is not None:
            yield key, fact.strip() if isinstance(fact, str) else fact


def _with_memo(system: Game, state: State, kind: type[SheetRecord], written: object) -> State:
    try:
        kept = kind.model_validate(dict(_facts(system, kind, written)))
    except ValidationError as error:
        fault = error.errors()[0]
        key, wanted = fault["loc"][0], fault["msg"].removeprefix("Input ").partition(", unable")[0]
        lacks = fault["type"] == "missing"
        raise Refusal(f"lacks “{key}”." if lacks else f"has a “{key}” that {wanted}.") from None
    if kind.find(state, kept.id):
        raise Refusal("is listed twice.")
    try:
        state = kept.put_in(state)
        system.sheet(state)
    except (LookupError, ValueError, ArithmeticError):
        # In play, only operations write memos, so a game has no other check of their facts.
        raise Refusal("has a name or a number that the rules do not allow.") from None
    return state


def read_memos(system: Game, listed: Mapping[str, object], state: State) -> State:
    known = record_classes(type(system))
    kinds = Index[type[SheetRecord]]("kind of memo")
    for name, kind in known.items():
        kinds.add(kind, name, [f"{name}s"])
    for name, entries in listed.items():
        if name not in kinds:
            has = either(known, "and") if known else "none"
            book = system.rulebook.name
            raise Refusal(f"There is no kind of memo called “{name[:60]}”. {book} has {has}.")
        for number, written in enumerate(entries if isinstance(entries, list) else [entries], 1):
            try:
                state = _with_memo(system, state, kinds.find(name), written)
            except Refusal as refusal:
                raise Refusal(f"“memos › {name} › entry {number}” {refusal.message}") from None
    return state


def write_memos(system: Game, state: State) -> dict[str, list[dict[str, Any]]]:
    """A state's memos in the form that `read_memos` reads."""
    held = {name: kind.all_in(state) for name, kind in record_classes(type(system)).items()}
    return {name: [kept.model_dump() for kept in memos] for name, memos in held.items() if memos}
