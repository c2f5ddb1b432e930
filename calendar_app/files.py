"""Reading a calendar from a file."""

import json
from pathlib import Path

from pydantic import ValidationError

from calendar_app.arithmetic import Calendar
from rules.errors import Refusal

LARGEST_FILE = 5 * 1024 * 1024


def read_calendar(path: Path) -> Calendar:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refusal(f"{path} is larger than 5 MB, the limit for a calendar.")
    try:
        data = json.loads(content)
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not JSON: {error}.") from error
    if not isinstance(data, dict) or "periods" not in data:
        raise Refusal(f"{path} is not a Tenday calendar: it has no “periods”.")
    try:
        return Calendar.model_validate(data)
    except ValidationError as error:
        raise Refusal(f"{path}: {_first_fault(error)}.") from error


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{place.lstrip('.')[:100]}: {message}" if place else message
