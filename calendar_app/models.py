from typing import Self

from django.db import models

from campaign.models import Action

LONGEST_ADVANCE = 3_650


class AdvanceQuerySet(models.QuerySet["Advance"]):
    def newest_first(self) -> Self:
        return self.select_related("action__actor").order_by("-pk")

    def standing(self) -> Self:
        """Those that moved the date forward and have not been undone."""
        return self.filter(undoes=None, undone_by=None)


class Advance(models.Model):
    """One move of a campaign's date. An undo is another move, of as many days backwards."""

    action = models.OneToOneField(Action, models.CASCADE, related_name="advance")
    days = models.IntegerField()
    undoes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="undone_by"
    )

    objects = AdvanceQuerySet.as_manager()

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=models.Q(undoes=None, days__range=(1, LONGEST_ADVANCE))
                | models.Q(undoes__isnull=False, days__range=(-LONGEST_ADVANCE, -1)),
                name="only_an_undo_goes_back",
            ),
        )

    def __str__(self) -> str:
        return f"{self.days:+} days from day {self.from_day}"

    @property
    def from_day(self) -> int:
        return self.action.day

    @property
    def to_day(self) -> int:
        return self.from_day + self.days
