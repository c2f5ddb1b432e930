"""What every benchmark needs: a throw-away site, its server, visitors, and a verdict."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import django

if TYPE_CHECKING:
    from django.test import Client

    from campaign.models import User

Statuses = int | tuple[int, ...]
CSRF_TOKEN = "benchmark".ljust(32, "0")
APPLICATION = "served"
"""The name of the server's connections to PostgreSQL."""


@contextmanager
def temporary_site() -> Iterator[None]:
    """Import models only inside this: Django reads the data folder's name as it starts."""
    with TemporaryDirectory(prefix="tenday-benchmark-") as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(TENDAY_DATA=folder, DJANGO_SETTINGS_MODULE="tenday.settings")
        django.setup()
        from tenday.hosting import database

        with database.available():
            database.migrate()
            yield


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@contextmanager
def served() -> Iterator[Server]:
    """A real `serve` with one worker, on loopback."""
    command = [sys.executable, Path(__file__).parent.parent / "manage.py", "serve", "--port", "0"]
    environment = os.environ | {"PGAPPNAME": APPLICATION}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r":(\d+)/", server.stdout.readline())
            if not address:
                sys.exit("The server did not start.")
            yield Server(int(address[1]), server.pid)
        finally:
            server.terminate()


def client_of(user: "User") -> "Client":
    """Django's own client, which runs the views in this process, where queries can be counted."""
    from django.test import Client

    client = Client(SERVER_NAME="localhost")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def count_queries(user: "User", path: str) -> int:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client = client_of(user)
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return len(queries)


@dataclass(frozen=True)
class Answer:
    milliseconds: float
    content: bytes


class Unexpected(Exception):
    """The server answered with another status than the benchmark asked for."""


class Visitor:
    """Someone who is logged in to a server."""

    def __init__(self, server: Server, user: "User") -> None:
        self.port, self.user = server.port, user
        session = client_of(user).cookies["sessionid"].value
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
        }

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Answer:
        return self.ask("GET", path, None, headers or {})

    def post(self, path: str, form: Mapping[str, object], *, expect: Statuses = 204) -> Answer:
        """As htmx sends a panel's form."""
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "HX-Target": "panel",
        }
        return self.ask("POST", path, urlencode(form, doseq=True).encode(), headers, expect)

    def ask(
        self,
        method: str,
        path: str,
        body: bytes | None,
        headers: Mapping[str, str],
        expect: Statuses = 200,
    ) -> Answer:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            start = time.perf_counter()
            connection.request(method, path, body, {**self.headers, **headers})
            response = connection.getresponse()
            answer = Answer(content=response.read(), milliseconds=_since(start))
        if response.status not in (expect if isinstance(expect, tuple) else (expect,)):
            raise Unexpected(f"{method} {path} answered {response.status}.")
        return answer


def _since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def verdict(targets: Mapping[str, bool]) -> int:
    """Print which targets were met, and give the exit status."""
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return int(not all(targets.values()))
