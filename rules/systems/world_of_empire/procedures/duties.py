"""The services that a Duty calls for, and buying one off."""

from rules.catalogue.held import HeldTrait
from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.rolls import Actor, Certain, Check, Outcome
from rules.errors import Refusal
from rules.systems.world_of_empire.procedures.base import Asked, Followed
from rules.systems.world_of_empire.procedures.marks import mark
from rules.systems.world_of_empire.procedures.trait_rolls import TraitProcedure, TraitRoll

TOTAL_DUTY = 3
BOUGHT_OFF = "Services bought off this year"


def services(duty: HeldTrait) -> list[str]:
    """The keys of a season's services, each a condition until it has been done."""
    owed = duty.level if duty.level < TOTAL_DUTY else 0
    return [mark(f"service{number + 1}", duty) for number in range(owed)]


def _owed(state: State, duty: HeldTrait) -> list[str]:
    return [key for key in services(duty) if key in state.conditions]


def _refuse_a_second(state: State, duty: HeldTrait) -> None:
    if state.count(mark("bought_off", duty)):
        raise Refusal("A service has been bought off already this year.")


def _bought_off(state: State, duty: HeldTrait) -> State:
    state = state.counting(mark("bought_off", duty), BOUGHT_OFF, 1)
    return state.put("conditions", owed[-1], None) if (owed := _owed(state, duty)) else state


class BuyOff(TraitRoll):
    def resolve(self, asked: Asked) -> Check:
        _refuse_a_second(asked.actor.state, self.held)
        return super().resolve(asked)

    def made(self, asked: Asked, outcome: Outcome) -> Outcome:
        return asked.leaving(outcome, _bought_off(asked.actor.state, self.held))


class BuyOffFreely(TraitProcedure):
    """At level 1 it takes no roll-off, but still counts as the year's one."""

    def __init__(self, figures: Figures, actor: Actor, held: HeldTrait) -> None:
        super().__init__(figures, actor, held, "offer", "Buy off a service")

    @property
    def is_offered(self) -> bool:
        return self.held.level == 1 and bool(_owed(self.figures.state, self.held))

    def resolve(self, asked: Asked) -> Check:
        _refuse_a_second(asked.actor.state, self.held)
        state = _bought_off(asked.actor.state, self.held)
        agreed = Certain(self.title, "You offer money or other work in its place, once this year.")
        return Followed(agreed, lambda outcome, _: asked.leaving(outcome, state))
