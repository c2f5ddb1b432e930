"""Parses bytes into a `FileCharacter`, or says why they are not a character file."""

import json
import re

from pydantic import ValidationError

from rules.errors import Refusal
from rules.formats.character_file.shape import (
    FileCharacter,
    FileChoice,
    FileCondition,
    FileCounter,
    FileItem,
    FilePayment,
    FilePricing,
    FileRating,
    FileTrait,
    Typed,
    without_repeats,
)
from rules.names import either

MAX_BYTES = 5_000_000
SHAPES = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("dict_type", "model_type"), "should be an object in { }"),
    "list_type": "should be a list in [ ]",
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
    "string_type": "should be text",
    "string_unicode": "should be Unicode text",
    "string_pattern_mismatch": "should start with a letter, and have no slash",
}
"""Plainer words for pydantic's commonest complaints."""
PARTS: dict[object, type[Typed]] = {
    "traits": FileTrait,
    "equipment": FileItem,
    "pricing": FilePricing,
    "conditions": FileCondition,
    "counters": FileCounter,
    "choices": FileChoice,
    "ratings": FileRating,
    "payments": FilePayment,
}
LOOKALIKES = {
    b"PK\x03\x04": "This is a zip, such as a campaign archive or a backup, not a character file.",
    b"%PDF": "This is a PDF, not a character file. Export the character as JSON, or type it in.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff"), "This is a picture, not a character file."),
}
CUT_SHORT = "the file is cut short, or lacks a closing bracket"
NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "The file is empty."
    if not before.lstrip().startswith(("{", "[")) and not after.startswith(("//", "/*")):
        return "This is not a character file, which is JSON and starts with {."
    if re.match(r".?,\s*[]}]", before[-1:] + after):
        cause = "remove the comma before the closing bracket"
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON cannot hold comments"
    elif after.startswith(("“", "”", "‘", "'")):
        cause = 'put text between straight double quotes (")'
    elif error.msg.startswith("Unterminated") or not (error.msg == "Extra data" or "}" in after):
        cause = CUT_SHORT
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
        part = PARTS.get(fault["loc"][0]) if fault["loc"][1:] else FileCharacter
        if not part or fault["loc"][3:]:
            return f"{place} is not known."
        keys = (field.alias or name for name, field in part.model_fields.items())
        return f"{place} is not known. The keys there can be {either(keys)}."
    if fault["type"] == "too_long":
        return f"{place} should have at most {fault['ctx']['max_length']} entries."
    wanted = SHAPES.get(fault["type"]) or re.sub(r"^.*?(?=should)", "", fault["msg"])
    return f"{place} {wanted}, but is {json.dumps(fault['input'], ensure_ascii=False)[:40]}."


def _require_storable(data: object) -> None:
    """Refuse NUL and lone surrogates, which JSON can escape but PostgreSQL cannot store."""
    written = json.dumps(data, ensure_ascii=False)
    if NUL.search(written) or re.search("[\ud800-\udfff]", written):
        raise Refusal("This has a \\u escape that stands for no character of text. Remove it.")


def _json(raw: bytes) -> object:
    if why := next((why for mark, why in LOOKALIKES.items() if raw.startswith(mark)), None):
        raise Refusal(why)
    if len(raw) > MAX_BYTES:
        raise Refusal(f"A character file can be at most {MAX_BYTES // 1_000_000} MB.")
    try:
        return json.loads(raw, object_pairs_hook=without_repeats)
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and error.reason != "invalid start byte":
            raise Refusal("The file is cut short.") from None
        raise Refusal("This is not UTF-8 text. Save the character as JSON in UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(_json_fault(error)) from None
    except (ValueError, RecursionError):
        raise Refusal("This has a number too long, or lists too deep, for a character.") from None


def parse(raw: bytes) -> FileCharacter:
    data = _json(raw)
    if not isinstance(data, dict):
        raise Refusal("This is not a character file: it should hold one JSON object.")
    if not {"format", "rulebook", "stats"} & {key.strip().lower() for key in data}:
        raise Refusal("This is not a character file: it has no “format”, “rulebook” or “stats”.")
    try:
        file = FileCharacter.model_validate(data)
    except ValidationError as error:
        raise Refusal(_field_fault(error)) from None
    _require_storable(data)
    return file
