"""A character's numbers, with the load that they carry and their weariness."""

from collections.abc import Iterator

from pydantic import Field

from rules.catalogue.rulebook import SkillRef
from rules.character.conditions import effects_on
from rules.character.figures import Figures
from rules.character.memos import SingleRecord
from rules.character.state import Condition, State
from rules.systems.the_game.body.penalties import PENALTY_COUNTS, roll_penalties
from rules.values import Part

ATTRIBUTES = ("fitness", "dexterity", "intelligence", "judgment", "psyche", "charisma")
HEAVIEST = 100_000
CARRIED_FREELY = 20
"""Percent of Max Lift."""


class Load(SingleRecord):
    """Everything worn and carried."""

    kind = "load"
    name: str = "Load"
    kg: int = Field(ge=0, le=HEAVIEST)

    @property
    def says(self) -> str:
        return f"{self.kg} kg"


def load_on(state: State) -> int:
    load = Load.of(state)
    return load.kg if load else 0


def share_of_max_lift(figures: Figures, kilograms: int) -> int:
    """In percent, rounded up: a weight just over a limit is over it."""
    return -(-100 * kilograms // max(1, figures.totals["max_lift"]))


class TheGameFigures(Figures):
    """The stat `encumbrance` is 0 or negative."""

    as_given = "Score"

    def burdens(self) -> Iterator[Condition]:
        load = load_on(self.state)
        if not (load or any(map(self.state.count, PENALTY_COUNTS))):
            return
        unburdened = Figures(self.rulebook, self.state)
        yield from roll_penalties(unburdened)
        if (percent := share_of_max_lift(unburdened, load)) > CARRIED_FREELY:
            setting = "encumbrance_penalty"
            penalty = max(0, self.rulebook.number(setting, percent=percent))
            slowed = min(penalty, max(0, unburdened.totals["movement"]))
            effects = effects_on("stat:encumbrance", -penalty)
            effects += effects_on("stat:movement", -slowed)
            yield Condition(name=f"Carrying {load} kg", effects=effects, setting=setting)

    def training(self, ref: SkillRef, level: int | None) -> Part:
        if level and "sense" in ref.skill.tags:
            return self.rulebook.part(f"Level {level}", "sense_bonus", level=level)
        return super().training(ref, level)
