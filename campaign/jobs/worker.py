"""The process that does jobs. It is started when there is one, and ends when there are none."""

import json
import os
import signal
import subprocess
import sys
from threading import Thread

import django
from django.conf import settings
from django.db import connection

NICENESS = 10
REPORTING = "reporting"


def send() -> None:
    """Start a worker on this process's database, which may be the demo's or a test's."""
    database = dict(connection.settings_dict)
    database["OPTIONS"] = {**database["OPTIONS"], "pool": False}
    command = [sys.executable, "-m", __name__]
    options = {"input": json.dumps(database), "text": True, "cwd": settings.BASE_DIR}
    # The thread only waits for the process, which would otherwise linger as a zombie.
    Thread(target=subprocess.run, args=[command], kwargs=options, daemon=True).start()


def main() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server prints no traceback here.
    database = json.load(sys.stdin)
    settings.DATABASES = {"default": database, REPORTING: dict(database)}
    django.setup()

    from campaign.jobs.running import work

    work(REPORTING)


if __name__ == "__main__":
    main()
