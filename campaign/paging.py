"""Long lists, newest first, a page at a time. A cursor costs the same however long they grow."""

import heapq
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.query import ModelIterable
from django.http import HttpRequest

M = TypeVar("M", bound=Model)
PAGE_SIZE = 40
PLACE = r"[0-9]{1,18}"


@dataclass(frozen=True, slots=True)
class Page(Generic[M]):
    rows: list[M]
    older: int | str | None
    """The `?before=` of the next page, if there is one."""
    is_first: bool


def page_of(request: HttpRequest, rows: QuerySet[M], size: int = PAGE_SIZE) -> Page[M]:
    before = re.fullmatch(PLACE, request.GET.get("before", ""))
    if before:
        rows = rows.filter(pk__lt=before[0])
    found = list(rows.order_by("-pk")[: size + 1])
    return Page(found[:size], found[size - 1].pk if len(found) > size else None, not before)


def merged_page_of(
    request: HttpRequest, lists: Sequence[QuerySet[M]], when: Callable[[M], int]
) -> Page[M]:
    """A page of several lists as one. Its cursor holds a place in each, as in `812.40.0`."""
    places = request.GET.get("before", "").split(".")
    is_cursor = len(places) == len(lists) and all(re.fullmatch(PLACE, place) for place in places)
    if is_cursor:
        lists = [rows.filter(pk__lt=place) for rows, place in zip(lists, places, strict=True)]
    shown, next_places = newest(lists, when, PAGE_SIZE)
    older = ".".join(map(str, next_places)) if any(next_places) else None
    return Page(shown, older, not is_cursor)


def newest(
    lists: Sequence[QuerySet[M]], when: Callable[[M], int], count: int
) -> tuple[list[M], list[int]]:
    """The newest rows of several lists, and for each list the id below which the rest of it lies.

    `when` must grow with the ids of each list. One that has no more rows gives 0.
    """
    # Unlike a query set, this makes each instance only when it is reached, and most never are.
    found: list[tuple[Iterator[M], ...]] = [
        tee(ModelIterable(rows.order_by("-pk")[: count + 1])) for rows in lists
    ]
    shown = list(islice(heapq.merge(*(rows for rows, _ in found), key=when, reverse=True), count))
    taken = set(shown)
    return shown, [next((row.pk + 1 for row in rows if row not in taken), 0) for _, rows in found]
