from datetime import timedelta
from typing import IO
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaign.jobs import files, running, worker
from campaign.jobs.models import KEPT_FOR, FileKind, Job, State
from campaign.jobs.tasks import Task
from campaign.models import Member, User

KEPT_EACH = 10
WAKE_AGAIN_AFTER = timedelta(seconds=30)


def start(
    who: Member | User,
    key: UUID,
    title: str,
    task: Task,
    /,
    *,
    upload: IO[bytes] | None = None,
    **arguments: object,
) -> Job:
    """Queue `task(job, progress, **arguments)`.

    A key used before returns the first job, unless that failed.
    """
    owner = who.user if isinstance(who, Member) else who
    seat = {"campaign": who.campaign, "role": who.role} if isinstance(who, Member) else {}
    request = {"owner": owner, "task": f"{task.__module__}.{task.__name__}", "key": key}
    Job.objects.filter(**request, state=State.FAILED).delete()
    with transaction.atomic():
        job, is_new = Job.objects.get_or_create(
            **request, defaults={"title": title, "arguments": arguments, **seat}
        )
        if is_new and upload is not None:
            files.store(job, FileKind.UPLOAD, upload)
    if is_new:
        _make_room(owner)
        if settings.JOBS_INLINE:
            running.run(job.pk)
            job.refresh_from_db()
        else:
            transaction.on_commit(worker.send)
    return job


def look_after(job: Job) -> None:
    """Notice a worker that has died: under this job, or before it came to it."""
    if job.state == State.RUNNING:
        running.fail_if_abandoned(job.pk)
    elif job.state == State.WAITING:
        now = timezone.now()
        if Job.objects.filter(pk=job.pk, woken_at__lt=now - WAKE_AGAIN_AFTER).update(woken_at=now):
            worker.send()


def clear_expired() -> None:
    Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _make_room(owner: User) -> None:
    displaced = Job.objects.filter(owner=owner).order_by("-pk").values("pk")[KEPT_EACH:]
    Job.objects.filter(pk__in=displaced).delete()
