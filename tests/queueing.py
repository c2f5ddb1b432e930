"""The queue of tasks, and a real worker on the tests' database."""

from urllib.parse import urlencode

import pytest
from django.db import connection
from procrastinate.contrib.django.models import ProcrastinateJob

from tenday.hosting.worker import SUPERVISED, running


@pytest.fixture
def queued(db):
    """The tasks that have not succeeded. Django's flush leaves Procrastinate's tables alone."""
    yield ProcrastinateJob.objects.all()
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE procrastinate_jobs, procrastinate_workers CASCADE")


@pytest.fixture
def shared_database(transactional_db, queued, settings, monkeypatch):
    """Processes that the test starts use its database."""
    database = connection.settings_dict
    address = {key.lower(): database[key] for key in ("HOST", "PORT", "USER", "PASSWORD")}
    query = urlencode({key: value for key, value in address.items() if value})
    monkeypatch.setenv("DATABASE_URL", f"postgres:///{database['NAME']}?{query}")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tenday.settings")
    monkeypatch.setenv("TENDAY_SECRET_KEY", settings.SECRET_KEY)


@pytest.fixture
def worker(shared_database, queued, settings, monkeypatch):
    """Jobs go to a real worker. The value is `queued`."""
    settings.JOBS_INLINE = False
    monkeypatch.setenv(SUPERVISED, "1")
    with running():
        yield queued
