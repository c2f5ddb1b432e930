"""Real `serve` processes on the tests' own database."""

from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from django.db import connection

from benchmarks.harness import served


@pytest.fixture
def serve(transactional_db, settings, monkeypatch):
    """Start a server. Those that a test has not killed stop after it."""
    database = connection.settings_dict
    address = {key.lower(): database[key] for key in ("HOST", "PORT", "USER", "PASSWORD")}
    query = urlencode({key: value for key, value in address.items() if value})
    monkeypatch.setenv("DATABASE_URL", f"postgres:///{database['NAME']}?{query}")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tenday.settings")
    monkeypatch.setenv("TENDAY_SECRET_KEY", settings.SECRET_KEY)
    with ExitStack() as servers:
        yield lambda: servers.enter_context(served())
