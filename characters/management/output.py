"""Printing for a program or for a person."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

from django.core.management import BaseCommand, CommandParser


class ReportCommand(BaseCommand):
    """A command that needs no database, and answers in JSON when asked to."""

    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print for a program.")

    def report(self, data: dict[str, Any], lines: Iterable[str], *, as_json: bool) -> None:
        self.stdout.write(json.dumps(data, indent=2) if as_json else "\n".join(lines))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """A blank line, then the columns that have anything in them.

    A heading that starts with `>` aligns to the right.
    """
    body = [[str(cell) for cell in row] for row in rows]
    if not body:
        return
    filled = [any(column) for column in zip(*body, strict=True)]
    headings, body = list(compress(headings, filled)), [list(compress(row, filled)) for row in body]
    titles = [heading.removeprefix(">") for heading in headings]
    widths = [max(map(len, column)) for column in zip(titles, *body, strict=True)]
    rules = ["-" * width for width in widths]
    yield ""
    for row in (titles, rules, *body):
        cells = (
            cell.rjust(width) if heading.startswith(">") else cell.ljust(width)
            for cell, width, heading in zip(row, widths, headings, strict=True)
        )
        yield "  ".join(cells).rstrip()
