"""What new house rules would do to the characters' free hours and plans."""

from collections.abc import Iterator

from campaign.games.dependents import Dependent, Impact
from characters.models import Character, Status
from downtime.party import in_downtime, party_member
from downtime.training.plan_change import PlanChange
from rules.downtime.plans import PLACES, PartyMember, Plan
from rules.game import Game
from rules.sheet import differences
from rules.values import unsigned


class Plans(Dependent):
    def impacts(self, system: Game) -> Iterator[Impact]:
        campaign = self.campaign
        party = [*map(party_member, in_downtime(campaign))]
        for character in campaign.characters.exclude(status=Status.WITHDRAWN):
            if character.in_builder:
                continue
            was, now = (_free_hours(each, character) for each in (campaign.system, system))
            yield Impact(character.pk, character.name, differences.between(was, now))
            if character.in_play:
                plans = PlanChange(campaign.system, system, party, character)
                yield Impact(character.pk, character.name, plans.moves, plans.problems)


def _free_hours(system: Game, character: Character) -> dict[str, tuple[str, str]]:
    if not (system.downtime.has_lessons and character.state.stats):
        return {}
    plan = Plan(habits=Plan.model_validate(character.plan).habits)
    alone = [PartyMember(character.pk, character.name, character.state, plan)]
    shown = {}
    for place, where in PLACES.items():
        hours = system.downtime.forecast(alone, character.pk, place).free_hours.total
        shown[f"hours:{place}"] = (f"Free hours {where.lower()}", unsigned(hours))
    return shown
