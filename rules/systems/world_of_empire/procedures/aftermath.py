"""The pieces from which the consequences of a roll are put together."""

from rules.catalogue.schema import Effect
from rules.checks.rolls import Die, Outcome, Stage, Throw
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.procedures.base import Asked
from rules.values import Part, Value


def minus(size: int, when: str | None = None) -> Effect:
    """A general minus, which weighs on every roll-off and in a fight."""
    return Effect(targets=("roll:*",), amount=-size, when=when)


def measure(
    asked: Asked, dice: Dice, label: str, *added: Part, sides: int, count: int = 1
) -> tuple[int, Stage]:
    """Dice that say how much: their total, and the stage that shows them."""
    rolled = tuple(Die(sides=sides, face=dice.roll(sides)) for _ in range(count))
    bonus = Value().plus(*added)
    throw = Throw(side="actor", who=asked.actor.name, label=label, dice=rolled, bonus=bonus)
    return throw.total, Stage(throws=(throw,), passed=True, verdict="")


def saying(outcome: Outcome, consequence: str, *stages: Stage) -> Outcome:
    """An outcome with what follows from it spelled out, and any dice that this took."""
    changes = {"consequences": (consequence,), "stages": (*outcome.stages, *stages)}
    return outcome.model_copy(update=changes)
