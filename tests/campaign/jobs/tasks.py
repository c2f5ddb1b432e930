"""Tasks for the tests. A worker imports this module, so it imports no test."""

import os
import signal
import time
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from django.db import OperationalError, transaction

from campaign.jobs.files import open_file
from campaign.jobs.models import FileKind
from campaign.jobs.running import applied_once
from campaign.jobs.tasks import File, Link
from campaign.models import Campaign, User
from rules.errors import Refusal


def shout(job, progress, *, ending="!"):
    text = open_file(job, FileKind.UPLOAD).read()
    return File("Zoë.txt", "text/plain", BytesIO(text.upper() + ending.encode()))


def go_home(job, progress):
    return Link("/", "Go home", f"Done for {job.member}.")


def refuse(job, progress):
    raise Refusal("That file is <cut> short.")


def crash(job, progress):
    raise ValueError("a secret of the server")


def lose_database(job, progress):
    raise OperationalError("the connection is lost")


@applied_once
def hire(job, progress):
    User.objects.create(username=f"hired-{uuid4()}")
    return Link("/", "Go home")


def kill_worker(job, progress, *, folder):
    Path(folder, str(os.getpid())).touch()
    os.kill(os.getppid(), signal.SIGKILL)
    signal.pause()


def dawdle(job, progress, *, folder):
    """Stays a third done, inside a transaction, until the file `go` appears."""
    with transaction.atomic():
        Campaign.objects.count()
        progress(1, 3)
        Path(folder, str(os.getpid())).touch()
        for _ in range(6000):
            if Path(folder, "go").exists():
                break
            time.sleep(0.05)
    return File("niceness", "text/plain", BytesIO(str(os.nice(0)).encode()))
