"""Requests that break off, stall or are too large, sent by raw sockets to the real server."""

import re
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from io import BytesIO
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.jobs.files import store
from campaign.jobs.models import FileKind, Job, State
from tenday.hosting import bodies, disk
from tests.factories import client_for, make_character
from tests.tenday.processes import PATIENCE, wait_until

TOKEN = "t" * 32
FORM, UPLOAD = "application/x-www-form-urlencoded", "multipart/form-data; boundary=edge"
IMPORT = "/campaigns/import/"


@pytest.fixture
def connect(site):
    with ExitStack() as sockets:
        address = ("127.0.0.1", site.port)
        yield lambda: sockets.enter_context(socket.create_connection(address, PATIENCE))


@pytest.fixture
def begin(connect, table):
    """Send a request's headers, as the player unless `Cookie` says otherwise."""
    login = client_for(table.player).cookies["sessionid"].value

    def begin(path, method="POST", **headers):
        usual = {"Host": "127.0.0.1", "Cookie": f"sessionid={login}; csrftoken={TOKEN}"}
        usual |= {"X-CSRFToken": TOKEN, "Content_Type": FORM}
        lines = (f"{name.replace('_', '-')}: {value}" for name, value in (usual | headers).items())
        line = connect()
        line.sendall("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode())
        return line

    return begin


def answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        response.text = response.read().decode()
    return response


class Notes:
    """A character's notes, and the form that would replace them with `text`."""

    def __init__(self, player, text):
        self.character = make_character(player, "Lira", notes="As they were")
        self.path = reverse("characters:notes", args=[player.campaign_id, self.character.pk])
        [seen] = re.findall(r'name="seen" value="(.*?)"', client_for(player).get(self.path).text)
        self.form = urlencode({"once": uuid4(), "seen": seen, "text": text}).encode()

    @property
    def saved(self):
        self.character.refresh_from_db()
        return self.character.notes


@pytest.mark.parametrize("length", [200, 90_000])
def test_half_a_form_saves_nothing_and_all_of_it_is_saved(site, begin, table, length):
    notes = Notes(table.player, "x" * length)

    line = begin(notes.path, Content_Length=len(notes.form))
    line.sendall(notes.form[: -length // 2])
    assert answer(begin("/healthz", "GET")).status == 200
    line.close()
    site.restart()  # It lets every request finish.
    assert notes.saved == "As they were"

    line = begin(notes.path, Content_Length=len(notes.form))
    line.sendall(notes.form)
    assert answer(line).status == 302
    assert notes.saved == "x" * length


def test_a_form_in_chunks_is_saved_only_with_its_last_chunk(site, begin, table):
    notes = Notes(table.player, "x" * 90_000)
    chunk = b"%x\r\n%s\r\n" % (len(notes.form), notes.form)

    line = begin(notes.path, Transfer_Encoding="chunked")
    line.sendall(chunk)
    line.close()
    site.restart()
    assert notes.saved == "As they were"

    line = begin(notes.path, Transfer_Encoding="chunked")
    line.sendall(chunk + b"0\r\n\r\n")
    assert answer(line).status == 302
    assert notes.saved == "x" * 90_000


def test_stalled_requests_keep_nobody_waiting(begin, settings):
    settings.SECONDS_OF_SILENCE = 2 * PATIENCE
    for kind in [FORM, UPLOAD] * 12:
        begin(IMPORT, Content_Type=kind, Content_Length=1_000_000).sendall(b"--edge\r\n")

    assert answer(begin("/healthz", "GET")).status == 200
    upload = begin(IMPORT, Content_Type=UPLOAD, Content_Length=10)
    upload.sendall(b"--edge--\r\n")
    assert answer(upload).status == 200


def test_silence_in_the_headers_or_the_body_ends_the_connection(begin, connect, table, settings):
    settings.SECONDS_OF_SILENCE = 0.2
    notes = Notes(table.player, "x" * 200)
    mute, in_headers = connect(), connect()
    in_headers.sendall(b"GET / HTTP/1.1\r\nHo")
    in_body = begin(notes.path, Content_Length=len(notes.form))
    in_body.sendall(notes.form[:-100])

    response = answer(in_body)
    assert response.status == 408
    assert "Nothing was saved" in response.text
    assert [line.recv(1) for line in (mute, in_headers, in_body)] == [b""] * 3
    assert notes.saved == "As they were"


def test_a_download_that_nobody_reads_is_given_up(site, begin, table, settings):
    settings.SECONDS_OF_SILENCE = 1
    content = bytes(20_000_000)
    done = {"state": State.DONE, "file_name": "a.zip", "content_type": "application/zip"}
    job = Job.objects.create(owner=table.player.user, **done)
    store(job, FileKind.RESULT, BytesIO(content))

    line = begin(reverse("jobs:download", args=[job.pk]), "GET")
    assert line.recv(12) == b"HTTP/1.1 200"
    wait_until(lambda: not site.connections)

    assert len(line.makefile("rb").read()) < len(content)


@pytest.mark.parametrize("cookie", ["", f"sessionid={'s' * 32}"])
def test_a_large_body_is_not_awaited_from_someone_who_is_not_logged_in(begin, cookie):
    large = {"Cookie": cookie, "Content_Type": UPLOAD, "Content_Length": 17_000}

    assert answer(begin(IMPORT, **large)).headers["Location"] == f"/accounts/login/?next={IMPORT}"
    assert answer(begin(IMPORT, **large, HX_Request="true")).status == 401

    unsized = begin(IMPORT, Cookie=cookie, Transfer_Encoding="chunked")
    unsized.sendall(b"%x\r\n%s\r\n" % (17_000, b"x" * 17_000))
    assert answer(unsized).status == 302


@pytest.mark.parametrize(
    ("path", "kind", "length"),
    [(IMPORT, FORM, 17_000_000), (IMPORT, UPLOAD, 4_100_000_000), ("/", UPLOAD, 300_000_000)],
)
def test_too_much_is_refused_before_it_is_sent(begin, path, kind, length):
    response = answer(begin(path, Content_Type=kind, Content_Length=length))

    assert response.status == 413
    assert "too much to send" in response.text


def test_an_archive_may_be_larger_than_other_uploads_if_it_comes_alone(begin, monkeypatch):
    monkeypatch.setattr(disk, "free", lambda _: 10**12)
    upload = {"Content_Type": UPLOAD, "Content_Length": 3_000_000_000, "Expect": "100-continue"}

    assert begin(IMPORT, **upload).recv(12) == b"HTTP/1.1 100"
    assert begin(IMPORT, **upload).recv(12) == b"HTTP/1.1 429"


def test_one_account_has_only_so_much_under_way(begin, table, monkeypatch):
    monkeypatch.setattr(bodies, "MOST_OF_ONE_ACCOUNT", 150_000)
    upload = {"Content_Type": UPLOAD, "Content_Length": 100_000, "Expect": "100-continue"}
    dm = f"sessionid={client_for(table.dm).cookies['sessionid'].value}"

    first = begin(IMPORT, **upload)
    assert first.recv(12) == b"HTTP/1.1 100"
    assert begin(IMPORT, **upload).recv(12) == b"HTTP/1.1 429"
    assert begin(IMPORT, **upload, Cookie=dm).recv(12) == b"HTTP/1.1 100"

    first.close()
    wait_until(lambda: begin(IMPORT, **upload).recv(12) == b"HTTP/1.1 100")


def test_an_upload_that_would_fill_the_disk_is_refused_and_play_goes_on(begin, table, monkeypatch):
    monkeypatch.setattr(disk, "free", lambda _: 25_000_000)
    notes = Notes(table.player, "x" * 90_000)

    response = answer(begin(IMPORT, Content_Type=UPLOAD, Content_Length=20_000_000))
    assert response.status == 507
    assert "disk is full" in response.text

    line = begin(notes.path, Content_Length=len(notes.form))
    line.sendall(notes.form)
    assert answer(line).status == 302
