"""What the rows of an older archive need to become rows of today's version, step by step."""

from collections.abc import Callable
from typing import Any

Row = dict[str, Any]
Step = Callable[[Row], Row]


def adding(**columns: Any) -> Step:
    return lambda row: row | columns


STEPS: dict[int, dict[str, Step]] = {
    2: {
        "characters": adding(is_shown=False, notes_shared=False),
        "encounters": adding(deleted_at=None),
        "versions": adding(withdrawn=False),
        "events": adding(past=None),
    },
}
"""For each version and table, what turns a row of the version before into one of this.

A step runs before the row is checked, so a column may be missing or of the wrong type.
"""

NEW_TABLES: dict[str, int] = {"former_calendars": 2}
"""The version in which a table first appears. Older archives have no file for it."""


def steps_from(version: int, table: str) -> list[Step]:
    return [steps[table] for to, steps in STEPS.items() if to > version and table in steps]
