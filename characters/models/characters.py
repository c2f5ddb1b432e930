import json
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import ClassVar, Self, cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.digests import Dumped
from campaign.models import NAME_LENGTH, Action, Campaign, Undeleted, User
from rules.character.changes import Difference
from rules.character.state import State
from rules.checks.rolls import Contestant
from rules.errors import Refusal
from rules.game import Game
from rules.sheet.lines import Sheet
from rules.sheet.wording import describe

UNDOING = ("undo", "undo_advance", "encounter_take_back")
"""The kinds of action that undo others."""
READY_MADE = "Begun ready-made, with every roll and choice left to Tenday"


class Status(models.TextChoices):
    DRAFT = "draft", "Being made"
    PENDING = "pending", "Waiting for approval"
    RETURNED = "returned", "Returned by the DM"
    WITHDRAWN = "withdrawn", "Withdrawn"
    PLAYING = "playing", "In play"
    RETIRED = "retired", "Retired"
    PURGED = "purged", "Deleted for good"


@lru_cache(maxsize=128)
def _sheet(system: Game, state: str) -> Sheet:
    """A sheet takes milliseconds to work out, and every open page asks again after each action."""
    return system.sheet(State.model_validate(json.loads(state)))


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    is_npc = models.BooleanField(default=False)
    is_shown = models.BooleanField(
        default=False, help_text="Whether players know an NPC's name, and may roll against it."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    data = models.JSONField(default=dict, help_text="The state: always the sum of the ledger.")
    draft = models.JSONField(
        null=True, help_text="The builder's record. Null if it came otherwise."
    )
    plan = models.JSONField(default=dict, help_text="How the days are spent.")
    notes = models.TextField(blank=True)
    notes_shared = models.BooleanField(
        default=False, help_text="With all who can read the sheet, not only its player and the DMs."
    )
    dm_notes = models.TextField(blank=True)
    portrait_tag = models.CharField(max_length=64, blank=True, help_text="A hash of the portrait.")
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    everyone: ClassVar[models.Manager[Self]] = models.Manager()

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
        return _sheet(cast(Hashable, self.campaign.system), Dumped.of(self, "data").text)

    @property
    def cache_key(self) -> str:
        """For a cache's key: this character, with the name and the state that it has now."""
        return f"{self.pk} {Dumped.of(self, 'data').digest} {self.name}"

    @property
    def contestant(self) -> Contestant:
        return Contestant(self.name, self.state, self.campaign.day, self.pk)

    @property
    def in_play(self) -> bool:
        return self.status == Status.PLAYING and not self.deleted_at

    def require_in_play(self) -> None:
        if not self.in_play:
            raise Refusal(f"{self} is not in play: {self.get_status_display().lower()}.")

    @property
    def is_built(self) -> bool:
        return self.draft is not None

    @property
    def is_ready_made(self) -> bool:
        return self.entries.filter(action__kind="start", summary=READY_MADE).exists()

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


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> Self:
        """Those that have not been undone, and are no part of an undo."""
        return self.filter(undoes=None, undone_by=None).exclude(action__kind__in=UNDOING)


class Entry(models.Model):
    """A line of a character's ledger. Lines are only ever added."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries")
    action = models.ForeignKey(Action, models.CASCADE, related_name="entries")
    summary = models.TextField()
    reason = models.TextField(blank=True)
    changes = models.JSONField(default=list)
    points = models.IntegerField(default=0)
    money = models.BigIntegerField(default=0)
    by_chance = models.BooleanField(default=False, help_text="Whether a deed threw dice for it.")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    objects = EntryQuerySet.as_manager()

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
        told = (change for change in self.difference.changes if change.section != "payments")
        return [describe(rulebook, change) for change in told]

    @property
    def title(self) -> str:
        """Equipment entries all have the same summary."""
        is_equipment = self.action.kind == "equip" and self.changes
        return f"{self}: {self.lines[0]}" if is_equipment else str(self)

    @property
    def money_shown(self) -> str:
        return "+" * (self.money > 0) + self.character.campaign.system.rulebook.money(self.money)

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")


class Milestone(models.Model):
    """A level gained or lost while days passed. It is deleted when the advance is undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="milestones")
    action = models.ForeignKey(Action, models.CASCADE, related_name="milestones")
    day = models.BigIntegerField()
    skill = models.TextField(help_text="The skill's name, as the sheet shows it.")
    level = models.IntegerField(help_text="The level that the skill stood at afterwards.")

    def __str__(self) -> str:
        return f"{self.skill} {self.level}"
