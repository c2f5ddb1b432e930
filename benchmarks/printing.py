"""Times a page while others print, through a real `serve`: `python -m benchmarks.printing`."""

# ruff: noqa: T201

import asyncio
import sys
import time
from contextlib import suppress
from statistics import median

from benchmarks.advance import temporary_site
from benchmarks.live import Site, served

PAGES = 40
PRINTERS = (0, 1, 12)
"""Twelve are more than a web process has threads."""
MOST_SLOWDOWN = 2


async def seconds(site: Site, path: str) -> float:
    start = time.perf_counter()
    await site.fetch(path)
    return time.perf_counter() - start


async def measure(site: Site, sheet: str, printers: int) -> list[float]:
    """The home page's times, while so many people each download one sheet after another."""
    enough = asyncio.Event()

    async def keep_printing() -> None:
        while not enough.is_set():
            await site.fetch(sheet)

    async with asyncio.TaskGroup() as group:
        for _ in range(printers):
            group.create_task(keep_printing())
        await asyncio.sleep(0.2)
        times = []
        with suppress(TimeoutError):
            async with asyncio.timeout(60):
                while len(times) < PAGES:
                    times.append(await seconds(site, ""))
        enough.set()
    return times


def main() -> int:
    with temporary_site(), served() as site:
        from characters.models import Character

        sheet = f"characters/{Character.objects.earliest('pk').pk}/sheet.pdf"
        first, next_one, _ = (asyncio.run(seconds(site, path)) for path in (sheet, sheet, ""))
        print(f"The first sheet takes {first:.1f} s, and the next {next_one:.1f} s.")
        print("People printing  Page, median ms  Slowest ms")
        medians = []
        for printers in PRINTERS:
            times = asyncio.run(measure(site, sheet, printers))
            medians.append(median(times))
            print(f"{printers:15} {medians[-1] * 1000:16.0f} {max(times) * 1000:11.0f}", flush=True)
    met = max(medians) <= MOST_SLOWDOWN * medians[0]
    print("met   " if met else "MISSED", f"Printing slows a page by at most {MOST_SLOWDOWN} times")
    return not met


if __name__ == "__main__":
    sys.exit(main())
