"""Many clients at one table, none of whom pauses to think."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

from django.db import connection

from benchmarks.harness import Answer, Unexpected
from benchmarks.table import Table


@dataclass
class Evening:
    milliseconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        times = self.milliseconds
        return (
            f"{len(times):,} requests, {len(self.errors)} errors {sorted(set(self.errors))}; "
            f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms"
        )


def _habits(table: Table, number: int) -> list[Callable[[], Answer]]:
    """The first client is the DM. Each character has one client that buys, and the rest roll."""
    if number == 0:
        routes = ("screen:index", "campaign_home", "calendar:year")
        return [lambda route=route: table.dm.get(table.address(route)) for route in routes]
    player = table.players[number % len(table.players)]
    paths = [
        player.address("characters:sheet"),
        *map(table.address, ("campaign_home", "rolls:log")),
    ]
    if number == 1:
        paths.append(player.address("characters:pdf"))
    operation = player.buy if number <= len(table.players) else player.roll
    return [operation, *(lambda path=path: player.get(path) for path in paths)]


def play(table: Table, clients: int, seconds: float) -> Evening:
    evening, end = Evening(), time.monotonic() + seconds

    def client(number: int) -> None:
        habits, random = _habits(table, number), Random(number)  # noqa: S311
        while time.monotonic() < end:
            try:
                evening.milliseconds.append(random.choice(habits)().milliseconds)
            except (Unexpected, OSError, AssertionError) as error:
                evening.errors.append(str(error))
        connection.close()

    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(client, range(clients)))
    return evening
