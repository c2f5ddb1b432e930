"""Tasks for the tests. A worker imports this module, so it imports no test."""

import os
import time
from io import BytesIO
from pathlib import Path

from django.db import transaction

from campaign.jobs.files import open_file
from campaign.jobs.models import FileKind
from campaign.jobs.tasks import File, Link
from campaign.models import Campaign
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


def dawdle(job, progress, *, folder):
    """Stays a third done, inside a transaction, until the file `go` appears."""
    with transaction.atomic():
        Campaign.objects.count()
        progress(1, 3)
        Path(folder, f"{job.pk}.pid").write_text(str(os.getpid()))
        for _ in range(6000):
            if Path(folder, "go").exists():
                break
            time.sleep(0.05)
    return File("niceness", "text/plain", BytesIO(str(os.nice(0)).encode()))
