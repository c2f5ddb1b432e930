"""Times a page while others print, through a real `serve`: `python -m benchmarks.printing`."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from threading import Event
from typing import TYPE_CHECKING
from uuid import uuid4

from benchmarks.harness import Visitor, served, temporary_site, verdict

if TYPE_CHECKING:
    from characters.models import Character

PAGES = 40
PRINTERS = (0, 1, 12)
"""Twelve are more than a web process has threads."""
MOST_SLOWDOWN = 2


def measure(dm: Visitor, party: "list[Character]", printers: int) -> list[float]:
    """The home page's times, while so many people each download one new sheet after another."""
    from django.db import connection
    from django.urls import reverse

    enough = Event()

    def keep_printing(character: "Character") -> None:
        while not enough.is_set():
            character.notes = uuid4().hex
            character.save(update_fields=["notes"])
            connection.close()
            dm.get(reverse("characters:pdf", args=[character.campaign_id, character.pk]))

    with ThreadPoolExecutor(len(party)) as threads:
        printing = threads.map(keep_printing, party[:printers])
        time.sleep(3)
        times = [dm.get(party[0].campaign.get_absolute_url()).milliseconds for _ in range(PAGES)]
        enough.set()
        list(printing)
    return times


def main() -> int:
    with temporary_site(), served() as server:
        from benchmarks.party import studious_party

        dm = studious_party(max(PRINTERS))
        visitor, party = Visitor(server, dm.user), list(dm.campaign.characters.all())
        print("People printing  Page, median ms  Slowest ms")
        medians = []
        for printers in PRINTERS:
            times = measure(visitor, party, printers)
            medians.append(median(times))
            print(f"{printers:15} {medians[-1]:16.0f} {max(times):11.0f}", flush=True)
    met = max(medians) <= MOST_SLOWDOWN * medians[0]
    return verdict({f"Printing slows a page by at most {MOST_SLOWDOWN} times": met})


if __name__ == "__main__":
    sys.exit(main())
