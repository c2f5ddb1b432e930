"""Exports and imports large campaigns: `python -m benchmarks.archives [PICTURES...]`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from uuid import uuid4

import psutil
from PIL import Image

from benchmarks.harness import Visitor, served, temporary_site, verdict
from benchmarks.memory import Growth, watching

if TYPE_CHECKING:
    from campaign.models import Member

MANAGE = Path(__file__).parent.parent / "manage.py"
PICTURES = (50, 200)
"""Of 5.3 MB each."""
MOST_BY_COMMAND, MOST_IN_BROWSER = 200, 450
"""Megabytes."""


def with_pictures(count: int) -> "Member":
    from benchmarks.party import studious_party

    dm = studious_party(1)
    noise = Image.frombytes("RGB", (2000, 2000), os.urandom(3 * 2000**2))
    noise.save(file := BytesIO(), "WEBP", quality=85, method=2)
    for _ in range(count):
        dm.campaign.pictures.create(uploader=dm.user, content=file.getvalue())
    return dm


def ten_years() -> "Member":
    from benchmarks.decade import Decade

    decade = Decade()
    decade.add_history(1)
    return decade.dm


def run(*arguments: object) -> Growth:
    """A command's own processor time and peak resident memory."""
    used = Growth()
    command = [sys.executable, MANAGE, *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                used.megabytes = max(used.megabytes, process.memory_info().rss / 1e6)
                used.seconds = sum(process.cpu_times()[:2])
            time.sleep(0.01)
    if process.returncode:
        sys.exit(f"{arguments[0]} failed.")
    return used


def by_command(dm: "Member") -> Iterator[tuple[str, Growth]]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "campaign.zip")
        yield "export_campaign", run("export_campaign", dm.campaign_id, file)
        yield "import_campaign", run("import_campaign", file, "--dm", dm.user.username)


def finished(visitor: Visitor) -> str:
    """The address of the visitor's latest job, once it is done."""
    from campaign.jobs.models import Job, State

    jobs = Job.objects.filter(owner=visitor.user).only("state", "message")
    while not (job := jobs.latest("pk")).is_finished:
        time.sleep(0.2)
    if job.state != State.DONE:
        sys.exit(job.message)
    return job.get_absolute_url()


def in_browser(dm: "Member") -> Iterator[tuple[str, Growth]]:
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
    from django.urls import reverse

    with served() as server:
        visitor, export = Visitor(server, dm.user), reverse("archive:export", args=[dm.campaign_id])
        visitor.get(export)
        with watching(server, every=0.05) as growth:
            visitor.post(export, {"once": uuid4()}, expect=(200, 204, 302))
            file = BytesIO(visitor.get(f"{finished(visitor)}file/").content)
        yield "Export and download", growth
        dm.user.pictures.all().only("pk").delete()  # The copy needs their share of the quota.
        body = encode_multipart(BOUNDARY, {"once": uuid4(), "archive": file})
        with watching(server, every=0.05) as growth:
            headers = {"Content-Type": MULTIPART_CONTENT}
            visitor.ask("POST", reverse("archive:import"), body, headers, expect=302)
            finished(visitor)
        yield "Upload and import", growth


def main(counts: list[int]) -> int:
    commands, browsers = [], []

    def measure(name: str, works: Iterator[tuple[str, Growth]]) -> list[float]:
        peaks, start = [], time.monotonic()
        for work, used in works:
            seconds = time.monotonic() - start
            figures = f"{seconds:7.1f} {used.seconds:10.1f} {used.megabytes:5.0f}"
            print(f"{name:14} {work:20} {figures}", flush=True)
            peaks.append(used.megabytes)
            start = time.monotonic()
        return peaks

    with temporary_site():
        print("Campaign       Work                 Seconds  Processor    MB")
        for count in counts or PICTURES:
            dm = with_pictures(count)
            commands += measure(f"{count} pictures", by_command(dm))
            browsers += measure(f"{count} pictures", in_browser(dm))
        if not counts:
            commands += measure("Ten years", by_command(ten_years()))
    return verdict(
        {
            f"A command takes at most {MOST_BY_COMMAND} MB": max(commands) <= MOST_BY_COMMAND,
            f"The site grows by at most {MOST_IN_BROWSER} MB": max(browsers) <= MOST_IN_BROWSER,
        }
    )


if __name__ == "__main__":
    sys.exit(main([int(count) for count in sys.argv[1:]]))
