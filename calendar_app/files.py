"""Reading a calendar from a file: Tenday's own, Simple Calendar's or Fantasy-Calendar's."""

import json
from collections.abc import Callable
from typing import IO, Any

from pydantic import ValidationError

from calendar_app.arithmetic import Calendar
from calendar_app.importers import fantasy_calendar, simple_calendar
from calendar_app.importers.imported import Imported
from calendar_app.schema import complaint
from rules.errors import Refusal

LARGEST_FILE = 5 * 1024 * 1024

READERS: dict[str, Callable[[dict[str, Any]], Imported]] = {
    "periods": lambda data: Imported(calendar=Calendar.model_validate(data), source="Tenday"),
    "static_data": fantasy_calendar.read_export,
    "exportVersion": simple_calendar.read_export,
    "monthSettings": simple_calendar.read_old_export,
    "calendar": simple_calendar.read_preset,
}
"""A reader for each format, by a top-level key. The first key that a file has decides."""


def read_calendar(file: IO[bytes], name: str) -> Imported:
    data = _json(file, name)
    kind = next((key for key in READERS if isinstance(data, dict) and key in data), None)
    if not kind:
        raise Refusal(f"{name} is not a calendar from Simple Calendar, Fantasy-Calendar or Tenday.")
    try:
        return READERS[kind](data)
    except ValidationError as error:
        raise Refusal(f"{name}: {_first_fault(error)}.") from error
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.message}") from refusal
    except RecursionError as error:
        raise Refusal(f"{name} is nested too deeply to be a calendar.") from error


def _json(file: IO[bytes], name: str) -> Any:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refusal(f"{name} is larger than 5 MB, the limit for a calendar.")
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        raise Refusal(f"{name} is not UTF-8 text. A calendar is a JSON file in UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not JSON: {error}.") from error


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    return f"{place.lstrip('.')[:100]}: {complaint(fault)}" if place else complaint(fault)
