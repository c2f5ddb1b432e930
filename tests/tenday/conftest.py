import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tenday.hosting.cluster import Cluster


@pytest.fixture
def data_folder(monkeypatch):
    """An empty data folder, and the environment of a machine that has never run Tenday."""
    for name in list(os.environ):
        if name.startswith(("TENDAY_", "DJANGO_SETTINGS", "DATABASE_URL")):
            monkeypatch.delenv(name)
    with TemporaryDirectory(prefix="tenday-test-") as name:
        folder = Path(name).resolve()
        monkeypatch.setenv("TENDAY_DATA", name)
        yield folder
        if (cluster := Cluster(folder)).is_up():
            with cluster.running():  # Its last user stops it.
                pass
