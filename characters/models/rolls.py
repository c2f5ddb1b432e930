from functools import cached_property

from django.db import models
from django.urls import reverse

from campaign.audience import Audience, AudienceField
from campaign.models import NAME_LENGTH, Action, Campaign
from characters.models.characters import Character
from rules.checks.rolls import Attempt, Outcome

AUDIENCE_WORDS = {Audience.EVERYONE: "public", Audience.CHOSEN: "private", Audience.DM: "blind"}
AUDIENCES = {
    Audience.EVERYONE: "Everyone",
    Audience.CHOSEN: "DM and player",
    Audience.DM: "DM only",
}


def audience_of_dice() -> AudienceField:
    """The column of a roll, a throw or a call. A player's roll that is for the DM is blind."""
    return AudienceField(
        max_length=7, choices=AUDIENCES, words=AUDIENCE_WORDS, default=Audience.EVERYONE
    )


class Roll(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    action = models.ForeignKey(Action, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="rolls")
    opponent = models.ForeignKey(Character, models.CASCADE, null=True, related_name="opposed_rolls")
    retry_of = models.OneToOneField("self", models.CASCADE, null=True, related_name="retry")
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    audience = audience_of_dice()
    physical = models.BooleanField(default=False, help_text="The roller typed in their own dice.")
    physical_defence = models.BooleanField(default=False, help_text="The opponent typed in theirs.")
    asked = models.JSONField()
    rolled = models.JSONField()
    chance = models.FloatField(help_text="Of success, before the dice fell.")

    class Meta:
        indexes = (models.Index(fields=["campaign", "-id"], name="latest_rolls"),)

    def __str__(self) -> str:
        return f"{self.character}: {self.outcome.title}"

    def get_absolute_url(self) -> str:
        return reverse("rolls:detail", args=[self.campaign_id, self.pk])

    @cached_property
    def attempt(self) -> Attempt:
        return Attempt.model_validate(self.asked)

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome.model_validate(self.rolled)

    @property
    def is_retried(self) -> bool:
        return hasattr(self, "retry")

    @property
    def has_physical_dice(self) -> bool:
        return self.physical or self.physical_defence
