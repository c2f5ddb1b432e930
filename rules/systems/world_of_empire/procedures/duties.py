"""The services that a Duty calls for, and buying one off."""

from rules.checks import Check, Outcome
from rules.errors import Refusal
from rules.state import HeldTrait
from rules.systems.world_of_empire.procedures.base import Asked
from rules.systems.world_of_empire.procedures.marks import mark
from rules.systems.world_of_empire.procedures.trait_rolls import TraitRoll

TOTAL_DUTY = 3
BOUGHT_OFF = "Services bought off this year"


def services(duty: HeldTrait) -> list[str]:
    """The keys of a season's services, each a condition until it has been done."""
    owed = duty.level if duty.level < TOTAL_DUTY else 0
    return [mark(f"service{number + 1}", duty) for number in range(owed)]


class BuyOff(TraitRoll):
    def check(self, asked: Asked) -> Check:
        if asked.actor.state.count(mark("bought_off", self.held)):
            raise Refusal("A service has been bought off already this year.")
        return super().check(asked)

    def made(self, asked: Asked, outcome: Outcome) -> Outcome:
        state = asked.actor.state.counting(mark("bought_off", self.held), BOUGHT_OFF, 1)
        if owed := [key for key in services(self.held) if key in state.conditions]:
            state = state.put("conditions", owed[-1], None)
        return asked.leaving(outcome, state)
