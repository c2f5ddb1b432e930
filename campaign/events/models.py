from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from campaign.audience import Audience, AudienceField, Secrecy, Users, user
from campaign.models import Action, Campaign, Member


class OutboxEvent(models.Model):
    """One thing that happened. Within a campaign, ids are in the order of commits."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="outbox", db_index=False)
    action = models.ForeignKey(Action, models.CASCADE, null=True, related_name="outbox")
    kind = models.CharField(max_length=40, help_text="The name of a declared `Kind`.")
    subject_id = models.BigIntegerField(help_text="A row of its kind's table.")
    audience = AudienceField(max_length=10, choices=Audience)
    readers = ArrayField(models.BigIntegerField(), help_text="The chosen users, or the author.")
    is_hidden = models.BooleanField(help_text="Its subject is deleted, and may yet be restored.")
    payload = models.JSONField(help_text="Only ids, keys and numbers that its readers may know.")

    class Meta:
        indexes = (
            models.Index(fields=["campaign", "-id"], name="latest_events"),
            models.Index(fields=["campaign", "kind", "subject_id"], name="events_by_subject"),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.subject_id}"


OUTBOX = Secrecy(
    public=Q(audience=Audience.EVERYONE),
    chosen=Users(user("readers", when=Q(audience=Audience.CHOSEN))),
    private=Q(audience=Audience.AUTHOR),
    author="readers__0",
    present=Q(is_hidden=False),
)


def known_events(member: Member) -> models.QuerySet[OutboxEvent]:
    """Newest first."""
    return member.campaign.outbox.filter(OUTBOX.open_to(member)).order_by("-pk")
