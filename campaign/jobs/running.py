"""Doing jobs, in the order in which they were asked for.

A worker holds two of PostgreSQL's advisory locks: one of a few benches, and its job. They go with
its connection, so a worker that dies frees its bench and leaves its job visibly abandoned.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from time import monotonic

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Q, Sum
from django.utils.module_loading import import_string

from campaign.jobs import files
from campaign.jobs.models import FileKind, Job, Piece, State
from campaign.jobs.tasks import File
from campaign.quotas import allowance, bytes_in
from rules.errors import Refusal

logger = logging.getLogger(__name__)

AT_ONCE = 2
BENCH_LOCK, JOB_LOCK = int.from_bytes(b"bnch"), int.from_bytes(b"jobs")
SECONDS_BETWEEN_REPORTS = 0.25
BROKEN = "Something went wrong on the server. Its log has the details."
ABANDONED = "This was interrupted, perhaps because the site was restarted. Please start it again."


def work(using: str) -> None:
    """Do waiting jobs until none is left, or leave them to the workers at the benches."""
    waiting = Job.objects.using(using).filter(state=State.WAITING).order_by("pk")
    for bench in range(AT_ONCE):
        # Asked again with the bench free, for a job whose own worker found every bench taken.
        while waiting.exists():
            with _locking(BENCH_LOCK, bench, using) as seated:
                if not seated:
                    break
                for job_id in waiting.values_list("pk", flat=True):
                    _take(job_id, using)


def _take(job_id: int, using: str) -> None:
    with _locking(JOB_LOCK, job_id, using) as mine:
        try:
            if mine:
                run(job_id, using)
        except Exception:
            logger.exception("Job %s failed", job_id)


def run(job_id: int, using: str = DEFAULT_DB_ALIAS) -> None:
    """Do a job here and now, unless it has been begun.

    Its row is written through the connection `using`. If that is not the task's own, progress
    shows even while the task is inside a transaction.
    """
    row = Job.objects.using(using).filter(pk=job_id)
    if not row.filter(state=State.WAITING).update(state=State.RUNNING):
        return
    next_report = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal next_report
        if done == total or monotonic() >= next_report:
            row.update(done=done, total=total)
            next_report = monotonic() + SECONDS_BETWEEN_REPORTS

    try:
        job = Job.objects.get(pk=job_id)
        result = import_string(job.task)(job, progress, **job.arguments)
        outcome = {field.name: getattr(result, field.name) for field in fields(result)}
        if isinstance(result, File):
            with outcome.pop("content") as content:
                files.store(job, FileKind.RESULT, content)
        row.update(state=State.DONE, **outcome)
        _keep_to_quota(job)
    except Refusal as refusal:
        row.update(state=State.FAILED, message=refusal.message)
    except Exception:
        row.update(state=State.FAILED, message=BROKEN)
        raise
    finally:
        files.discard(job_id, FileKind.UPLOAD)


def _keep_to_quota(newest: Job) -> None:
    """Its owner's oldest downloads make room for it, since they can be made again."""
    downloads = Job.objects.filter(owner=newest.owner_id).exclude(file_name="").order_by("-pk")
    used = 0
    of_result = Q(pieces__kind=FileKind.RESULT)
    sizes = downloads.annotate(size=Sum(bytes_in("pieces__content"), filter=of_result, default=0))
    for pk, size in sizes.values_list("pk", "size"):
        used += size
        if used > allowance() and pk != newest.pk:
            Job.objects.filter(pk=pk).delete()


def fail_if_abandoned(job_id: int) -> None:
    with _locking(JOB_LOCK, job_id) as unheld:
        if unheld:
            row = Job.objects.filter(pk=job_id, state=State.RUNNING)
            if row.update(state=State.FAILED, message=ABANDONED):
                Piece.objects.filter(job=job_id).delete()


@contextmanager
def _locking(kind: int, number: int, using: str = DEFAULT_DB_ALIAS) -> Iterator[bool]:
    """Hold a lock for the block if nobody else has it, and say whether that is so."""
    with connections[using].cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", [kind, number])
        (held,) = cursor.fetchone()
        try:
            yield held
        finally:
            if held:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", [kind, number])
