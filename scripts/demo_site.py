"""A throw-away demo, served by any Tenday command."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

PASSWORD = "only for a moment"  # noqa: S105


@contextmanager
def demo_site(tenday: Sequence[str]) -> Iterator[str]:
    """Give the site's address. It runs in an empty folder, so it can find nothing of a checkout."""
    settings = ("TENDAY_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(settings)}
    command = [*tenday, "serve", "--demo", "--port", "0", "--password", PASSWORD]
    with (
        TemporaryDirectory(prefix="tenday-demo-") as folder,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment | {"TENDAY_DATA": folder},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            assert server.stdout
            if not (address := re.search(r"(http://\S+)/", server.stdout.readline())):
                sys.exit("The demo did not start.")
            yield address[1]
        finally:
            server.terminate()
