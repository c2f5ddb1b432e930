"""A server is killed with its work half written, held there by a lock on the last table."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from uuid import uuid4

import psutil
import pytest
from django.core.management import call_command
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from benchmarks.harness import Visitor
from benchmarks.party import studious_party
from campaign.jobs.models import Job, State
from campaign.models import Campaign
from tenday.hosting import database
from tests.factories import make_user
from tests.site.crawling import everything
from tests.tenday.archive.archives import VERSION_1
from tests.tenday.processes import wait_until

WRITTEN_BY_THE_BLOCKED = """
    SELECT held.relation::regclass::text FROM pg_locks wanted JOIN pg_locks held USING (pid)
    WHERE NOT wanted.granted AND wanted.relation = %s::regclass
        AND held.granted AND held.mode = 'RowExclusiveLock'
"""


@contextmanager
def killed_at(table, server, *, having_written):
    """Kill the server and its helpers once what the block started waits to write to `table`."""
    with database.connect() as holder, holder.transaction():
        holder.execute(f"LOCK TABLE {table} IN SHARE MODE")
        yield
        wait_until(lambda: (having_written,) in holder.execute(WRITTEN_BY_THE_BLOCKED, [table]))
        process = psutil.Process(server.pid)
        for each in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                each.kill()


def test_a_killed_advance_leaves_nothing_and_can_be_sent_again(serve):
    dm, server = studious_party(3), serve()
    day, visitor, before = dm.campaign.day, Visitor(server, dm.user), everything()
    address = reverse("calendar:advance", args=[dm.campaign_id])
    form = {"once": uuid4(), "days": 30, "from_day": day}

    with (
        ThreadPoolExecutor() as thread,
        killed_at("calendar_app_advance", server, having_written="characters_entry"),
    ):
        sent = thread.submit(visitor.post, address, form)

    with pytest.raises(ConnectionError):
        sent.result()
    assert everything() == before
    call_command("verify")

    Visitor(serve(), dm.user).post(address, form)
    assert Campaign.objects.get().day == day + 30
    call_command("verify")


def test_a_killed_import_leaves_nothing_says_so_and_can_be_sent_again(serve):
    user, server, key = make_user("importer"), serve(), uuid4()
    visitor, before = Visitor(server, user), everything()

    def send(visitor):
        archive = BytesIO(VERSION_1.read_bytes())
        archive.name = "ferry.zip"
        body = encode_multipart(BOUNDARY, {"once": key, "archive": archive})
        headers = {"Content-Type": MULTIPART_CONTENT}
        visitor.ask("POST", reverse("archive:import"), body, headers, expect=302)

    with killed_at("journal_link", server, having_written="characters_character"):
        send(visitor)

    assert everything() == before
    visitor, job = Visitor(serve(), user), Job.objects.get()
    wait_until(lambda: b"This was interrupted" in visitor.get(job.get_absolute_url()).content)

    send(visitor)
    wait_until(Job.objects.filter(state__in=[State.DONE, State.FAILED]).exists)
    assert Campaign.objects.get().characters.filter(name="Lira").exists()
    call_command("verify")
