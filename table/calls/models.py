from collections.abc import Iterable
from functools import cached_property

from django.db import models
from django.urls import reverse

from campaign.audience import Audience
from campaign.models import NAME_LENGTH, Action, Campaign
from characters.models import Character, Roll
from characters.models.rolls import audience_of_dice
from rules.character.state import State
from rules.checks.recorded_dice import RecordedDie
from rules.checks.rolls import Actor, Attempt
from rules.records import Record


class ChallengerRoll(Record):
    """A snapshot of a challenger's sheet and dice, unaffected by later changes to the sheet."""

    state: State
    dice: tuple[RecordedDie, ...]
    physical: bool


class Call(models.Model):
    """Rolls that are asked of people: by the DM, by a group, or by a challenger."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    action = models.OneToOneField(Action, models.CASCADE, related_name="call")
    title = models.TextField()
    asked = models.JSONField()
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    audience = audience_of_dice()
    company = models.TextField(blank=True, help_text="For a group's roll, who is in the group.")
    challenger = models.ForeignKey(Character, models.CASCADE, null=True, related_name="challenges")
    opened = models.JSONField(null=True, help_text="The challenger's sheet and dice.")

    class Meta:
        indexes = (models.Index(fields=["campaign", "-id"], name="latest_calls"),)
        constraints = (
            models.CheckConstraint(
                condition=models.Q(challenger=None, opened__isnull=True)
                | models.Q(challenger__isnull=False, opened__isnull=False),
                name="a_challenger_has_rolled",
            ),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("calls:detail", args=[self.campaign_id, self.pk])

    @cached_property
    def attempt(self) -> Attempt:
        return Attempt.model_validate(self.asked)

    @cached_property
    def challenger_roll(self) -> ChallengerRoll:
        return ChallengerRoll.model_validate(self.opened)

    @property
    def as_actor(self) -> Actor:
        """The challenger, as they were when they rolled."""
        assert self.challenger
        return Actor(self.challenger.name, self.challenger_roll.state, self.action.day)

    @property
    def is_blind(self) -> bool:
        return self.audience == Audience.DM

    def why_only_dm_cancels(self, roll_requests: Iterable["RollRequest"]) -> str:
        """Why only a DM can cancel this call.

        Empty if its challenger can, having seen no dice yet.
        """
        if self.challenger_id is None or self.is_blind:
            return "Only a DM can call this off."
        if self.challenger_roll.physical or any(
            roll_request.roll_id for roll_request in roll_requests
        ):
            return "You have seen your dice, so only a DM can call this off."
        return ""


class RequestStatus(models.TextChoices):
    WAITING = "waiting"
    ANSWERED = "answered"
    UNASKED = "unasked", "Settled without asking"
    UNABLE = "unable"
    CANCELLED = "cancelled"


class RollRequest(models.Model):
    """One character's part in a call."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="roll_requests")
    character = models.ForeignKey(Character, models.CASCADE, related_name="roll_requests")
    title = models.TextField(help_text="What this character rolls. It tells of no challenger.")
    defends_with = models.TextField(blank=True, default="", help_text="In a contest, a skill's id.")
    standing = models.CharField(max_length=9, choices=RequestStatus, default=RequestStatus.WAITING)
    reason = models.TextField(blank=True, help_text="Why they are unable.")
    roll = models.OneToOneField(Roll, models.CASCADE, null=True, related_name="roll_request")
    retry_of = models.ForeignKey(Roll, models.CASCADE, null=True, related_name="retry_requests")
    defended_in = models.ForeignKey(Action, models.CASCADE, null=True, related_name="defences")

    class Meta:
        db_table = "calls_summons"
        indexes = (
            models.Index(
                fields=["character"], condition=models.Q(standing="waiting"), name="still_waiting"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["call", "character"], name="summoned_once"),
            models.CheckConstraint(
                condition=models.Q(standing__in=["answered", "unasked"], roll__isnull=False)
                | models.Q(standing__in=["waiting", "unable", "cancelled"], roll=None),
                name="settled_by_a_roll",
            ),
        )

    def __str__(self) -> str:
        return f"{self.character}: {self.title}"

    def get_absolute_url(self) -> str:
        return self.call.get_absolute_url()

    @property
    def is_waiting(self) -> bool:
        return self.standing == RequestStatus.WAITING
