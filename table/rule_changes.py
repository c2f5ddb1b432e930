"""Finds the rolls, calls and fights that use an entry which new house rules would remove."""

from collections.abc import Iterator

from campaign.games.dependents import Dependent, rows_mentioning
from rules.catalogue.house_rules.losses import Loss
from table.encounters.models import Encounter


class RollsAndFights(Dependent):
    def users(self, loss: Loss) -> Iterator[str]:
        if loss.above:  # Only a sheet holds a trait's level.
            return
        rolls = rows_mentioning(self.campaign.rolls.all(), "asked", loss.key)
        yield from rolls.values_list("character__name", flat=True)[:1]
        if rows_mentioning(self.campaign.calls.all(), "asked", loss.key).exists():
            yield "A call for a roll"
        if rows_mentioning(
            Encounter.everything.filter(campaign=self.campaign), "data", loss.key
        ).exists():
            yield "An encounter"
