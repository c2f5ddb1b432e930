from django.db import models

from campaign.models import Action
from characters.models import Holder, LedgerEntry


class Chest(Holder):
    class Meta:
        app_label = "stores"

    @property
    def history_url(self):
        return f"/chests/{self.pk}/"


class ChestEntry(LedgerEntry):
    holder_field = "chest"

    chest = models.ForeignKey(Chest, models.CASCADE, related_name="entries")

    class Meta:
        app_label = "stores"

    @property
    def undo_url(self):
        return f"/chests/{self.chest_id}/{self.pk}/undo/"


class Meal(models.Model):
    """State that an advance keeps outside any ledger."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="+")
    day = models.IntegerField()

    class Meta:
        app_label = "stores"

    def __str__(self):
        return f"Day {self.day}"
