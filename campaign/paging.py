"""Keyset pagination, newest first. A page costs the same however long the list is."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)
PAGE_SIZE = 40
CURSOR = r"[0-9]{1,18}"


@dataclass(frozen=True, slots=True)
class RowsPage(Generic[M]):
    rows: list[M]
    older: int | None
    """The `?before=` of the next page, if there is one."""
    is_first: bool


def page_of(request: HttpRequest, rows: QuerySet[M], size: int | None = None) -> RowsPage[M]:
    size = size or PAGE_SIZE
    before = re.fullmatch(CURSOR, request.GET.get("before", ""))
    if before:
        rows = rows.filter(pk__lt=before[0])
    found = list(rows.order_by("-pk")[: size + 1])
    return RowsPage(found[:size], found[size - 1].pk if len(found) > size else None, not before)
