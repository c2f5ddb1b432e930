"""Makes books of costly shapes, through a real `serve`: `python -m benchmarks.book`."""

import sys
import time
from uuid import uuid4

from benchmarks.harness import Visitor, served, temporary_site, verdict
from benchmarks.memory import watching

PROSE = "The River ran on beneath the mist, and nobody in the boat spoke of it. " * 7 + "\n\n"
BOOKS = {
    "A list of 100,000 characters": (1, "- a\n" * 25_000),
    "The longest list that stays one": (1, "- a\n" * 4_900),
    "Three such lists": (3, "- a\n" * 4_900),
    "A word of 100,000 letters": (1, "a" * 100_000),
    "100 pages of 2,000 characters": (100, PROSE * 4),
    "1,000 such pages": (1_000, PROSE * 4),
}
MOST_MEGABYTES, MOST_SLOWDOWN = 800, 12


def make(pages: int, text: str) -> tuple[float, float]:
    """The seconds of processor time that it took, and the MB that it added to the site."""
    from django.urls import reverse

    from benchmarks.party import studious_party
    from campaign.jobs.models import Job, State
    from journal.models import Page

    dm = studious_party(1)
    Page.objects.bulk_create(
        Page(campaign=dm.campaign, kind="recap", title=f"Evening {n}", text=text, day=n)
        for n in range(pages)
    )
    with served() as server:
        visitor, address = (
            Visitor(server, dm.user),
            reverse("book:chronicle", args=[dm.campaign_id]),
        )
        visitor.get(address)
        with watching(server, every=0.1) as growth:
            choices = {"once": uuid4(), "edition": "own", "paper": "a4"}
            visitor.post(address, choices, expect=(200, 204, 302))
            while not (job := Job.objects.get(owner=dm.user)).is_finished:
                time.sleep(1)
    if job.state != State.DONE:
        sys.exit(job.message)
    return growth.seconds, growth.megabytes


def main() -> int:
    figures = []
    with temporary_site():
        print("Book                             Seconds  MB added")
        for name, (pages, text) in BOOKS.items():
            seconds, megabytes = make(pages, text)
            figures.append((seconds, megabytes))
            print(f"{name:32} {seconds:7.0f} {megabytes:9.0f}", flush=True)
    times, peaks = zip(*figures, strict=True)
    return verdict(
        {
            f"A book adds at most {MOST_MEGABYTES} MB to the site": max(peaks) <= MOST_MEGABYTES,
            f"Ten times the pages take at most {MOST_SLOWDOWN} times as long": (
                times[-1] <= MOST_SLOWDOWN * times[-2]
            ),
        }
    )


if __name__ == "__main__":
    sys.exit(main())
