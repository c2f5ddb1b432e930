"""A character's numbers, with the load that they carry and their weariness."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.conditions import effects_on
from rules.figures import Figures
from rules.memos import Kept
from rules.rulebook import Rulebook, SkillRef
from rules.schema import Effect
from rules.state import State
from rules.systems.the_game.body.weights import weights
from rules.values import Part

ATTRIBUTES = ("fitness", "dexterity", "intelligence", "judgment", "psyche", "charisma")
HEAVIEST = 100_000
CARRIED_FREELY = 20
"""Percent of Max Lift."""


class Load(Kept):
    """Everything worn and carried."""

    kind = "load"
    name: str = "Load"
    kg: int = Field(ge=0, le=HEAVIEST)

    @property
    def id(self) -> str:
        return "own"

    @property
    def says(self) -> str:
        return f"{self.kg} kg"


def load_on(state: State) -> int:
    load = Load.find(state, "own")
    return load.kg if load else 0


def share_of_max_lift(figures: Figures, kilograms: int) -> int:
    """In percent, rounded up: a weight just over a limit is over it."""
    return -(-100 * kilograms // max(1, figures.totals["max_lift"]))


class GameFigures(Figures):
    """The stat `encumbrance` is 0 or negative."""

    as_given = "Score"

    def __init__(self, rulebook: Rulebook, state: State) -> None:
        super().__init__(rulebook, state)
        # These act on rolls and on no stat, so they can wait until Fitness is known.
        for weight in weights(self):
            self.effects.add_condition(weight)
            self._passing.add(weight.name)

    def burdens(self) -> Iterator[tuple[str, Iterable[Effect]]]:
        if not (load := load_on(self.state)):
            return
        unladen = Figures(self.rulebook, self.state)
        if (percent := share_of_max_lift(unladen, load)) > CARRIED_FREELY:
            penalty = max(0, self.rulebook.number("encumbrance_penalty", percent=percent))
            slowed = min(penalty, max(0, unladen.totals["movement"]))
            effects = effects_on("stat:encumbrance", -penalty) + effects_on(
                "stat:movement", -slowed
            )
            yield f"Carrying {load} kg", effects

    def training(self, ref: SkillRef, level: int | None) -> Part:
        if level and "sense" in ref.skill.tags:
            return self.rulebook.part(f"Level {level}", "sense_bonus", level=level)
        return super().training(ref, level)
