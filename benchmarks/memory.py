"""Watching the memory of a whole site: its server, what that starts, and PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

from benchmarks.harness import Server


@dataclass
class Growth:
    megabytes: float = 0
    seconds: float = 0
    """Of processor time, in the processes that were started meanwhile."""


@contextmanager
def watching(server: Server, *, every: float) -> Iterator[Growth]:
    """The peak above the start. By proportional set size, so shared memory counts once."""
    from django.db import connection
    from procrastinate.contrib.django.models import ProcrastinateWorker

    while not ProcrastinateWorker.objects.exists():  # Its start is no part of the work.
        time.sleep(0.1)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        roots = [
            psutil.Process(server.pid),
            psutil.Process(psutil.Process(*cursor.fetchone()).ppid()),
        ]

    def processes() -> set[psutil.Process]:
        return {*roots, *(each for root in roots for each in root.children(recursive=True))}

    earlier, seconds = processes(), dict[int, float]()

    def megabytes() -> float:
        total = 0
        for process in processes():
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
                if process not in earlier:
                    seconds[process.pid] = sum(process.cpu_times()[:2])
        return total / 1e6

    def watch() -> None:
        while not enough.wait(every):
            growth.megabytes = max(growth.megabytes, megabytes() - before)

    before, growth, enough = megabytes(), Growth(), Event()
    (watcher := Thread(target=watch)).start()
    try:
        yield growth
    finally:
        enough.set()
        watcher.join()
        growth.seconds = sum(seconds.values())
