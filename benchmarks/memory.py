"""Watching the memory of a whole site: its server, what that starts, and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

from benchmarks.harness import Server

SECONDS_BETWEEN_SAMPLES = 0.01


@dataclass
class Growth:
    megabytes: float = 0


@contextmanager
def watching(server: Server) -> Iterator[Growth]:
    """The peak above the start. By proportional set size, so shared memory counts once."""
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        roots = [
            psutil.Process(server.pid),
            psutil.Process(psutil.Process(*cursor.fetchone()).ppid()),
        ]

    def megabytes() -> float:
        total = 0
        for process in {*roots, *(each for root in roots for each in root.children(True))}:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
        return total / 1e6

    def watch() -> None:
        while not enough.wait(SECONDS_BETWEEN_SAMPLES):
            growth.megabytes = max(growth.megabytes, megabytes() - before)

    before, growth, enough = megabytes(), Growth(), Event()
    (watcher := Thread(target=watch)).start()
    try:
        yield growth
    finally:
        enough.set()
        watcher.join()
