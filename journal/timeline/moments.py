"""The things that a timeline is made of, and the stretch of it that someone asks for."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, TypeVar

from django.db.models import Model, Q, QuerySet

from calendar_app.events.agenda import Occurrence
from journal.models import Page
from table.checks.cards import Card
from table.encounters.models import Encounter

M = TypeVar("M", bound=Model)
BATCH = 200


@dataclass(frozen=True, slots=True)
class Written:
    kind: ClassVar = "page"
    day: int
    page: Page


@dataclass(frozen=True, slots=True)
class Happened:
    kind: ClassVar = "event"
    day: int
    occurrence: Occurrence


@dataclass(frozen=True, slots=True)
class Fought:
    kind: ClassVar = "encounter"
    day: int
    encounter: Encounter


@dataclass(frozen=True, slots=True)
class Gained:
    kind: ClassVar = "level"
    day: int
    character_id: int
    who: str
    skill: str
    level: int


@dataclass(frozen=True, slots=True)
class Rolled:
    kind: ClassVar = "roll"
    day: int
    card: Card
    why: str
    """What makes it notable, as the end of a sentence."""


Moment = Written | Happened | Fought | Gained | Rolled


@dataclass(frozen=True, slots=True)
class Window:
    """What to look for. Whatever is None narrows nothing."""

    first: int | None = None
    last: int | None = None
    character: int | None = None
    since: datetime | None = None
    """By the clock on the wall, which never runs back and parts two evenings of one game day."""

    def holding(self, day: str, made: str = "action__created_at") -> Q:
        """Matches the rows within it, given the names of their day and of their time."""
        bounds = {f"{day}__gte": self.first, f"{day}__lte": self.last, f"{made}__gt": self.since}
        return Q(**{lookup: value for lookup, value in bounds.items() if value is not None})


def in_batches(rows: QuerySet[M]) -> Iterator[list[M]]:
    """Reads only as far as its reader does. The rows must have a total order."""
    start = 0
    while len(batch := list(rows[start : start + BATCH])) == BATCH:
        yield batch
        start += BATCH
    yield batch
