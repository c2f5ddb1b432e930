"""What takes a little off every roll: hours awake, hard work and drink.

A sheet keeps only the counts, so that each minus follows Fitness and the house rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.character.conditions import ALL_ROLLS, effects_on
from rules.character.figures import Figures
from rules.character.state import Condition
from rules.systems.the_game.body.amounts import HOUR

PENALTY_COUNTS = ("minutes_awake", "activity_penalties", "alcohol")
"""The keys of the counters that can give a penalty."""


@dataclass(frozen=True, slots=True)
class Fatigue:
    name: str
    minus: int
    check_every: int = 0
    """The minutes between checks to stay awake, or 0 if none are needed."""


FATIGUES = (
    Fatigue("", 0),
    Fatigue("Fatigued", 1),
    Fatigue("Very fatigued", 5, HOUR),
    Fatigue("Exhausted", 10, 10),
)
"""Indexed by the number of whole `waking_day`s that a character has stayed up beyond."""


def waking_day(fitness: int) -> int:
    """The minutes that can be spent awake without fatigue."""
    return max(1, fitness) * HOUR


def fatigue_after(minutes: int, fitness: int) -> Fatigue:
    return FATIGUES[min(max(0, minutes - 1) // waking_day(fitness), len(FATIGUES) - 1)]


def roll_penalties(figures: Figures) -> Iterator[Condition]:
    awake, penalty, alcohol = map(figures.state.count, PENALTY_COUNTS)
    fatigue = fatigue_after(awake, figures.totals["fitness"])
    if penalty:
        penalty = figures.rulebook.number("activity_penalty", activity_penalties=penalty)
    for name, minus, setting in (
        (fatigue.name, fatigue.minus, ""),
        ("Activity Penalties", penalty, "activity_penalty"),
        ("Alcohol", alcohol, ""),
    ):
        if minus > 0:
            effects, note = effects_on(ALL_ROLLS, -minus), f"−{minus} on all rolls"
            yield Condition(name=name, effects=effects, note=note, setting=setting)
