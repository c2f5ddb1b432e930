from functools import cached_property

from django.db import models
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from campaign.models import NAME_LENGTH, Action, Campaign, Member, User
from characters.downtime.summary import Summary
from rules.changes import Difference
from rules.checks import Attempt, Contestant, Outcome
from rules.downtime import PLACES
from rules.sheet import Sheet
from rules.state import State
from rules.wording import describe


class Status(models.TextChoices):
    DRAFT = "draft", "Being made"
    PENDING = "pending", "Waiting for approval"
    RETURNED = "returned", "Returned by the DM"
    WITHDRAWN = "withdrawn", "Withdrawn"
    PLAYING = "playing", "In play"
    RETIRED = "retired", "Retired"


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    is_npc = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    data = models.JSONField(default=dict, help_text="The state: always the sum of the ledger.")
    draft = models.JSONField(
        null=True, help_text="The builder's record. Null if it came otherwise."
    )
    plan = models.JSONField(default=dict, help_text="How the days are spent.")
    notes = models.TextField(blank=True)
    dm_notes = models.TextField(blank=True)
    portrait_tag = models.CharField(max_length=64, blank=True, help_text="A hash of the portrait.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=~models.Q(data__has_key="points") | models.Q(data__points__gte=0),
                name="points_never_overdrawn",
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.campaign_id, self.pk])

    @property
    def state(self) -> State:
        return State.model_validate(self.data)

    @cached_property
    def sheet(self) -> Sheet:
        return self.campaign.system.sheet(self.state)

    @property
    def contestant(self) -> Contestant:
        return Contestant(self.name, self.state, self.campaign.day)

    @property
    def in_play(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_built(self) -> bool:
        return self.draft is not None

    @property
    def in_builder(self) -> bool:
        return self.status in (Status.DRAFT, Status.RETURNED) and self.is_built

    @property
    def returned_for(self) -> str:
        if self.status != Status.RETURNED:
            return ""
        return self.entries.filter(action__kind="send_back").latest("pk").reason

    @property
    def unapproved(self) -> bool:
        return self.status not in (Status.PLAYING, Status.RETIRED)


class Portrait(models.Model):
    """Kept apart from the character, so that lists do not load pictures."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class Entry(models.Model):
    """A line of a character's ledger. Lines are only ever added."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    action = models.ForeignKey(Action, models.CASCADE, related_name="entries")
    summary = models.TextField()
    reason = models.TextField(blank=True)
    changes = models.JSONField(default=list)
    points = models.IntegerField(default=0)
    money = models.BigIntegerField(default=0)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    class Meta:
        indexes = (models.Index(fields=["character", "-id"], name="latest_entries"),)

    def __str__(self) -> str:
        return self.summary

    @property
    def difference(self) -> Difference:
        return Difference(changes=self.changes, points=self.points, money=self.money)

    @property
    def lines(self) -> list[str]:
        rulebook = self.character.campaign.system.rulebook
        return [describe(rulebook, change) for change in self.difference.changes]

    @property
    def money_shown(self) -> str:
        return "+" * (self.money > 0) + self.character.campaign.system.rulebook.money(self.money)

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")


class Roll(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    action = models.ForeignKey(Action, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="rolls")
    opponent = models.ForeignKey(Character, models.CASCADE, null=True, related_name="opposed_rolls")
    retry_of = models.OneToOneField("self", models.CASCADE, null=True, related_name="retry")
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    secret = models.BooleanField(default=False, help_text="Seen only by DMs.")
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


class Milestone(models.Model):
    """A level gained or lost while days passed. It is deleted when the advance is undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="milestones")
    action = models.ForeignKey(Action, models.CASCADE, related_name="milestones")
    day = models.BigIntegerField()
    skill = models.TextField(help_text="The skill's name, as the sheet shows it.")
    level = models.IntegerField(help_text="The level that the skill stood at afterwards.")

    def __str__(self) -> str:
        return f"{self.skill} {self.level}"


class Journey(models.Model):
    """How the party spent one advance. It outlasts an undo, so that its place is remembered."""

    action = models.OneToOneField(Action, models.CASCADE, related_name="journey")
    place = models.CharField(max_length=4, choices=[*PLACES.items()])
    asked = models.PositiveIntegerField(help_text="The days that the DM asked for.")
    days = models.PositiveIntegerField(help_text="The days that passed.")
    miles = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.days:,} day{pluralize(self.days)} {self.where}"

    @property
    def where(self) -> str:
        return self.get_place_display().lower()

    @property
    def first_day(self) -> int:
        return self.action.day + 1

    @property
    def last_day(self) -> int:
        return self.action.day + self.days

    @property
    def days_left(self) -> int:
        return self.asked - self.days


class Report(models.Model):
    """What an advance did to one character. It is deleted when the advance is undone."""

    journey = models.ForeignKey(Journey, models.CASCADE, related_name="reports")
    character = models.ForeignKey(Character, models.CASCADE, related_name="reports")
    told = models.JSONField()
    stop = models.TextField(blank=True, help_text="What the DM must decide. Seen only by DMs.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["journey", "character"], name="one_report_each"),
        )

    def __str__(self) -> str:
        return f"{self.character}: {self.journey}"

    @cached_property
    def summary(self) -> Summary:
        return Summary.model_validate(self.told)


class Leaf(models.Model):
    """Ten days of a report's dice. Kept apart from the report, so that summaries load none."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="leaves")
    first_day = models.IntegerField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.report}, from day {self.first_day}"


class Bookmark(models.Model):
    """The latest journey whose report a member has read."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True)
    journey = models.ForeignKey(Journey, models.CASCADE)

    def __str__(self) -> str:
        return f"{self.member} has read of {self.journey}"
