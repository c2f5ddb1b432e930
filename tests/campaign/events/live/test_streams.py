"""Streams over real sockets, from the real server."""

import threading
from contextlib import ExitStack, closing
from datetime import timedelta
from http.client import HTTPConnection
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaign.events.live import streaming
from campaign.events.live.notices import announce
from campaign.models import Campaign, Role
from campaign.people.services import invite, join, leave, remove_member
from downtime.advancing.services import advance
from rules.errors import Refusal
from tests.factories import client_for, make_campaign, seat
from tests.serving import Site
from tests.tenday.processes import PATIENCE, wait_until

END = None


class Stream:
    def __init__(self, site, member, **headers):
        self.client = client_for(member)
        self.socket = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)
        headers["Cookie"] = f"sessionid={self.client.cookies['sessionid'].value}"
        self.socket.request("GET", reverse("live", args=[member.campaign_id]), headers=headers)
        self.response = self.socket.getresponse()

    def line(self):
        return self.response.readline().decode()

    def next(self):
        """The next revision that it tells of."""
        while line := self.line():
            if line == "event: changed\n":
                return self.line().removeprefix("data: ").strip()
        return END

    def until(self, wanted):
        """The revisions that it tells of before this one, which must come."""
        earlier = []
        while (told := self.next()) != wanted:
            assert told is not END
            earlier.append(told)
        return earlier

    def close(self):
        self.socket.close()


@pytest.fixture
def follow(site):
    """Open a member's stream, and read past the revision with which it begins."""
    with ExitStack() as streams:

        def follow(member, site=site, **headers):
            stream = streams.enter_context(closing(Stream(site, member, **headers)))
            assert stream.next() == revision(member.campaign)
            return stream

        yield follow


def revision(campaign):
    return str(Campaign.objects.get(pk=campaign.pk).revision)


def change(table):
    advance(table.dm, uuid4(), days=1)
    return revision(table.campaign)


def backends(condition="true"):
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND {condition}"
        )
        return [pid for (pid,) in cursor]


def test_an_action_reaches_every_member_on_every_server(table, follow):
    second = Site()
    try:
        streams = [follow(table.dm), follow(table.spectator), follow(table.player, second)]
        before, after = revision(table.campaign), change(table)
        assert after != before
        assert [stream.next() for stream in streams] == [after] * 3
    finally:
        second.stop()


def test_a_stream_is_neither_compressed_nor_buffered(table, follow):
    headers = follow(table.player, **{"Accept-Encoding": "gzip"}).response.headers
    assert headers["Content-Type"] == "text/event-stream"
    assert headers["X-Accel-Buffering"] == "no"
    assert not {"content-length", "content-encoding", "etag"} & set(headers)


def test_nothing_is_told_of_a_refusal_a_rollback_a_repeat_or_another_campaign(table, follow):
    key = uuid4()
    invite(table.dm, key)
    stream = follow(table.player)
    before = revision(table.campaign)

    invite(table.dm, key)
    with pytest.raises(Refusal):
        leave(table.dm, uuid4())
    with transaction.atomic():
        invite(table.dm, uuid4())
        transaction.set_rollback(True)
    invite(seat(make_campaign("Elsewhere"), "stranger", Role.DM), uuid4())

    assert revision(table.campaign) == before
    assert change(table) == stream.next()


def test_a_newcomer_and_a_new_name_are_changes(table, follow):
    invite(table.dm, uuid4())
    stream, seen = follow(table.dm), {revision(table.campaign)}

    join(table.outsider, table.campaign.invitations.get())
    seen.add(stream.next())
    client_for(table.player).post(
        reverse("profile"), {"username": "player", "display_name": "Wren"}
    )
    stream.until(revision(table.campaign))
    assert len(seen | {revision(table.campaign)}) == 3


def test_a_burst_ends_on_its_last_revision_in_fewer_events(table, follow):
    stream = follow(table.player)
    with transaction.atomic():
        for _ in range(100):
            announce(table.campaign.pk)
    assert len(stream.until(revision(table.campaign))) < 50


def test_a_removed_members_stream_ends_and_the_others_go_on(table, site, follow):
    removed, other = follow(table.player), follow(table.other)
    remove_member(table.dm, uuid4(), table.player)
    assert removed.next() is END
    with closing(Stream(site, table.player)) as again:
        assert again.response.status == 404
    other.until(change(table))


def test_logging_out_ends_the_stream_of_that_login_alone(table, follow):
    phone, laptop = follow(table.player), follow(table.player)
    phone.client.post(reverse("logout"))
    assert phone.next() is END
    laptop.until(change(table))


def test_a_new_password_ends_the_stream(table, follow):
    stream = follow(table.player)
    table.player.user.set_password("another secret")
    table.player.user.save()
    assert stream.next() is END


def test_a_login_that_runs_out_ends_the_stream(table, follow, monkeypatch):
    monkeypatch.setattr(streaming, "SECONDS_BETWEEN_BEATS", 0.01)
    monkeypatch.setattr(streaming, "SECONDS_BETWEEN_RECHECKS", 0.05)
    stream = follow(table.player)
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert set(stream.until(END)) <= {revision(table.campaign)}


def test_a_quiet_stream_beats(table, follow, monkeypatch):
    monkeypatch.setattr(streaming, "SECONDS_BETWEEN_BEATS", 0.01)
    stream = follow(table.player)
    events = (line for line in iter(stream.line, "") if line.startswith("event:"))
    assert [next(events), next(events)] == ["event: beat\n"] * 2


def test_what_happens_while_the_listener_is_cut_off_is_made_up_for(table, site, follow):
    kept, removed = follow(table.player), follow(table.other)
    (listener,) = backends("query LIKE 'LISTEN%'")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 60000)", [listener])
    remove_member(table.dm, uuid4(), table.other)

    assert kept.next() == revision(table.campaign)
    assert removed.next() is END
    kept.until(change(table))


def test_stopping_the_server_ends_its_streams_properly(table, site, follow, caplog):
    stream = follow(table.player)
    site.stop()
    # A stream that had been cut off at the deadline would raise, and the server would log it.
    assert b"event" not in stream.response.read()
    assert caplog.messages == []


def test_streams_hold_no_thread_or_connection_and_leave_nothing_behind(table, site, follow):
    threads = threading.active_count()
    streams = [follow(table.player) for _ in range(40)]
    assert threading.active_count() <= threads + 8
    assert len(backends()) <= 11
    assert {change(table)} == {stream.next() for stream in streams}

    for stream in streams:
        stream.close()
    wait_until(lambda: not site.hub.has_streams)
