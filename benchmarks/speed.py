"""Times a ten-year campaign through a real `serve`: `.venv/bin/python -m benchmarks.speed`.

docs/speed.md has the method and the figures.
"""

import sys
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING

import psutil

from benchmarks.harness import Visitor, count_queries, served, temporary_site, verdict

if TYPE_CHECKING:
    from benchmarks.table import Table, Work

MOST_QUERIES, MOST_GROWTH = 12, 1.3
MOST_KILOBYTES, MOST_MEGABYTES = 250, 250
CLIENTS, SECONDS = 50, 60


@dataclass(frozen=True)
class Figure:
    milliseconds: float
    floor: float

    @property
    def ratio(self) -> float:
        return self.milliseconds / self.floor


def measure(work: "Work", newcomer: Visitor) -> Figure:
    """The floor is fetched between the runs, so that both meet the same load on the machine."""
    work.once()
    runs = [(work.once(), newcomer.get("/").milliseconds) for _ in range(work.runs)]
    return Figure(*map(median, zip(*runs, strict=True)))


def time_everything(table: "Table", targets: dict[str, bool]) -> dict[str, Figure]:
    figures = {}
    print(f"{'Work':28}     ms  Floor  Ratio  Queries")
    for work in table.works():
        figure = figures[work.name] = measure(work, table.newcomer)
        queries = count_queries(*work.page) if work.page else 0
        times = f"{figure.milliseconds:7.1f} {figure.floor:6.1f} {figure.ratio:6.1f}"
        print(f"{work.name:28}{times} {queries or '':8}", flush=True)
        target = f"{work.name}: {work.most} × the floor" + f", {MOST_QUERIES} queries" * (
            queries > 0
        )
        targets.setdefault(target, figure.ratio <= work.most and queries <= MOST_QUERIES)
    return figures


def main() -> int:
    with temporary_site():
        from benchmarks import crowd, weight
        from benchmarks.decade import Decade
        from benchmarks.table import Table
        from characters.audit import audit

        print("Building ten years…", flush=True)
        decade, targets = Decade(), dict[str, bool]()
        decade.add_history(1)
        with served() as server:
            table = Table(server, decade.dm, decade.party)
            before = time_everything(table, targets)

            kilobytes = weight.first_visit(table.player, table.sheet) / 1000
            print(f"A first visit: {kilobytes:.0f} KB")
            targets[f"A first visit: {MOST_KILOBYTES} KB"] = kilobytes <= MOST_KILOBYTES

            evening = crowd.play(table, CLIENTS, SECONDS)
            print(evening, flush=True)
            targets[f"{CLIENTS} clients get no error"] = not evening.errors
            targets["Every sheet still adds up"] = not any(faults for _, faults in audit())

            print("Building ten times the history…", flush=True)
            decade.add_history(9)
            for name, figure in time_everything(table, targets).items():
                growth = figure.ratio / before[name].ratio
                target = f"{name}, ten times the history: {MOST_GROWTH} × ({growth:.2f})"
                targets[target] = growth <= MOST_GROWTH

            megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
            print(f"The web process: {megabytes:.0f} MB")
            targets[f"The web process: {MOST_MEGABYTES} MB"] = megabytes <= MOST_MEGABYTES
    return verdict(targets)


if __name__ == "__main__":
    sys.exit(main())
