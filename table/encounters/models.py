from functools import cached_property
from typing import ClassVar, Self
from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaign.audience import Secrecy
from campaign.models import NAME_LENGTH, Action, Campaign, Undeleted
from characters.models import Character, Roll
from rules.encounter.account import AccountEntry
from rules.encounter.fight import Fight


class Phase(models.TextChoices):
    PREPARED = "prepared", "Being prepared"
    RUNNING = "running", "Under way"
    OVER = "over", "Over"


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.PREPARED)
    day = models.IntegerField(help_text="The campaign's day when it began.")
    data = models.JSONField(default=dict, help_text="The fight as it stands.")
    deleted_at = models.DateTimeField(null=True, help_text="Only a prepared one is discarded.")

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(phase="running"), name="one_fight_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounters:detail", args=[self.campaign_id, self.pk])

    @property
    def fight(self) -> Fight:
        return Fight.model_validate(self.data)


ENCOUNTERS = Secrecy(public=~models.Q(phase=Phase.PREPARED), present=models.Q(deleted_at=None))


class Participant(models.Model):
    """Ties a combatant to a sheet. A quick foe has none."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="participants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    combatant = models.SlugField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["encounter", "character"], name="in_a_fight_once"),
        )

    def __str__(self) -> str:
        return str(self.character)


class Step(models.Model):
    """One action's change to an encounter, with the earlier state for undoing it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    action = models.OneToOneField(Action, models.CASCADE, related_name="encounter_step")
    summary = models.TextField(help_text="For DMs only.")
    before = models.JSONField()
    physical = models.BooleanField(default=False, help_text="Its dice were typed in.")

    def __str__(self) -> str:
        return self.summary


class Line(models.Model):
    """A line of an encounter's account."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="lines")
    key = models.UUIDField(
        default=uuid4, unique=True, help_text="Shown in place of the id, whose gaps would tell."
    )
    round = models.PositiveIntegerField()
    secret = models.BooleanField()
    data = models.JSONField()
    roll = models.ForeignKey(Roll, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.told.text

    @cached_property
    def told(self) -> AccountEntry:
        return AccountEntry.model_validate(self.data)
