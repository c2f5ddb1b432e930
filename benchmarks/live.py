"""Times live updates through a real `serve`, on loopback: `.venv/bin/python -m benchmarks.live`.

An update is a POST that sets the time of day. Its delay runs from just before that request is
sent until a stream has read the new revision, so it includes the action itself.
"""

import asyncio
import resource
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import median, quantiles
from urllib.parse import urlencode
from uuid import uuid4

import psutil

from benchmarks.harness import APPLICATION, CSRF_TOKEN, client_of, served, temporary_site, verdict

FEW, SOME, MANY = 20, 200, 1000
UPDATES = 50
MOST_MILLISECONDS = 100
SECONDS_UNTIL_LOST = 10


@dataclass(frozen=True)
class Site:
    port: int
    pid: int
    campaign_id: int
    day: int
    session: str

    async def request(
        self, path: str, form: dict[str, object] | None = None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """Send a request, and read its answer as far as the status."""
        body = urlencode(form or {})
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = [
            f"{'POST' if form else 'GET'} /campaigns/{self.campaign_id}/{path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Connection: close",
            f"Cookie: sessionid={self.session}; csrftoken={CSRF_TOKEN}",
            f"X-CSRFToken: {CSRF_TOKEN}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(["HX-Request: true"] if form else []),
        ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        status = (await reader.readline()).split()[1]
        if status != (b"204" if form else b"200"):
            sys.exit(f"/{path} answered {status.decode()}.")
        return reader, writer

    async def fetch(self, path: str, form: dict[str, object] | None = None) -> bytes:
        reader, writer = await self.request(path, form)
        content = await reader.read()
        writer.close()
        return content


@dataclass
class Result:
    streams: int
    delays: list[float] = field(default_factory=list)
    pages: list[float] = field(default_factory=list)
    threads: int = 0
    connections: int = 0

    @property
    def lost(self) -> int:
        return self.streams * UPDATES - len(self.delays)

    @property
    def p95(self) -> float:
        return quantiles(self.delays, n=20)[-1]


class Audience:
    """Open streams, and when each revision reached each of them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.arrivals: dict[bytes, list[float]] = {}
        self.all_told = asyncio.Event()

    async def follow(self, site: Site) -> None:
        reader, writer = await site.request("live/")
        last = b""
        try:
            while await reader.readuntil(b"event: changed\ndata: "):
                revision = (await reader.readline()).strip()
                if revision != last:
                    self.arrivals.setdefault(last := revision, []).append(time.perf_counter())
                    if len(self.arrivals[revision]) == self.size:
                        self.all_told.set()
        finally:
            writer.close()

    async def hear(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.all_told.wait(), seconds)
        self.all_told.clear()


@asynccontextmanager
async def audience_of(site: Site, size: int) -> AsyncIterator[Audience]:
    audience = Audience(size)
    followers = [asyncio.create_task(audience.follow(site)) for _ in range(size)]
    await audience.hear(120)
    yield audience
    for follower in followers:
        follower.cancel()


async def measure(site: Site, streams: int) -> Result:
    result = Result(streams)
    async with audience_of(site, streams) as audience:
        for number in range(UPDATES):
            audience.arrivals.clear()
            form = {"once": uuid4(), "day": site.day, "part": 1 + number % 2}
            start = time.perf_counter()
            await site.fetch("calendar/time/", form)
            await audience.hear(SECONDS_UNTIL_LOST)

            asked = time.perf_counter()
            page = await site.fetch("")
            result.pages.append(1000 * (time.perf_counter() - asked))
            # Only the revision that the page now shows counts as this update.
            for revision, arrivals in audience.arrivals.items():
                if revision in page:
                    result.delays += [1000 * (arrival - start) for arrival in arrivals]
        result.threads = psutil.Process(site.pid).num_threads()
        result.connections = await asyncio.to_thread(connections)
    return result


def connections() -> int:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = %s", [APPLICATION]
        )
        (count,) = cursor.fetchone()
    connection.close()
    return int(count)


def main() -> int:
    # Each stream is an open file.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * MANY), hard))
    with temporary_site(), served() as server:
        from django.conf import settings

        from benchmarks.party import studious_party

        dm = studious_party(4)
        session = client_of(dm.user).cookies["sessionid"].value
        site = Site(server.port, server.pid, dm.campaign_id, dm.campaign.day, session)
        results = {}
        print("Streams  Median ms  95% ms  Slowest ms  Lost  Page ms  Threads  Connections")
        for streams in (FEW, SOME, MANY):
            r = results[streams] = asyncio.run(measure(site, streams))
            print(
                f"{streams:7} {median(r.delays):10.0f} {r.p95:7.0f} {max(r.delays):11.0f}"
                f" {r.lost:5} {median(r.pages):8.0f} {r.threads:8} {r.connections:12}",
                flush=True,
            )
        most_connections = settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"] + 1
    some, many = results[SOME], results[MANY]
    targets = {
        f"With {SOME} streams, 95% of updates arrive within {MOST_MILLISECONDS} ms": (
            some.p95 <= MOST_MILLISECONDS
        ),
        "No update is lost": not any(result.lost for result in results.values()),
        f"With {MANY} streams, every page answers within a second": max(many.pages) <= 1000,
        f"{MANY} streams take no more threads than {SOME}": many.threads <= some.threads,
        f"Connections stay within the pool and one listener ({most_connections})": (
            many.connections <= most_connections
        ),
    }
    return verdict(targets)


if __name__ == "__main__":
    sys.exit(main())
