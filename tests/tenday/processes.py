"""Runs Tenday as a user does: in a process of its own."""

import subprocess
import sys
import time

from django.conf import settings

TENDAY = [sys.executable, settings.BASE_DIR / "manage.py"]
PATIENCE = 300  # Seconds. Only there so that a hang fails the test.


def tenday(*arguments, **options):
    return subprocess.run(
        [*TENDAY, *arguments],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
        **options,
    )


def complaint(*arguments):
    """The one line with which a command refuses."""
    result = tenday(*arguments)
    assert result.returncode != 0
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
