from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Member, Role, User
from rules.errors import Refusal

KEPT_FOR = timedelta(days=1)


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (State.WAITING, State.RUNNING)


class Job(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    role = models.CharField(max_length=10, choices=Role, blank=True)
    key = models.UUIDField(default=uuid4, help_text="A repeated request finds the first job.")
    title = models.TextField()
    task = models.TextField(help_text="The dotted path of a function.")
    arguments = models.JSONField(default=dict)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    message = models.TextField(blank=True)
    url = models.TextField(blank=True)
    label = models.TextField(blank=True, help_text="The words of the link to `url`.")
    file_name = models.TextField(blank=True)
    content_type = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "task", "key"], name="start_once"),)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:progress", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def member(self) -> Member:
        """The owner's membership, read afresh: it may have changed while the job waited."""
        members = Member.objects.select_related("campaign", "user").filter(
            campaign=self.campaign_id, campaign__deleted_at=None, user=self.owner_id, role=self.role
        )
        if member := members.first():
            return member
        raise Refusal("Your place in this campaign has changed since you asked for this.")


class FileKind(models.TextChoices):
    UPLOAD = "upload"
    RESULT = "result"


class Piece(models.Model):
    """Part of a job's file. `files` writes and reads them."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces", db_index=False)
    kind = models.CharField(max_length=10, choices=FileKind)
    start = models.PositiveBigIntegerField(help_text="Its first byte's position in the file.")
    content = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["job", "kind", "start"], name="piece_once"),)

    def __str__(self) -> str:
        return f"The {self.kind} of job {self.job_id}, from byte {self.start}"
