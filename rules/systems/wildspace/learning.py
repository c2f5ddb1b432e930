"""A slot skill has no levels, so points cannot be spent on it."""

from rules.catalogue.rulebook import SkillRef
from rules.character.figures import Figures
from rules.character.state import State
from rules.systems.percentile.learning import PercentileLearning
from rules.systems.wildspace.slots import POOLS, Slots, takes_slots


class WildspaceLearning(PercentileLearning):
    def obstacle(self, figures: Figures, ref: SkillRef, level: int) -> str:
        if takes_slots(ref.skill):
            return f"{ref.name} is not bought with points. It is taken in slots, under Slots."
        return super().obstacle(figures, ref, level)

    def rank(self, figures: Figures, ref: SkillRef) -> str:
        if not takes_slots(ref.skill):
            return super().rank(figures, ref)
        way = Slots(figures).filled.get(ref.id)
        return ", ".join(f"{POOLS[pool]} 1" for pool in way) if way else "Not taken"

    def written(self, state: State, ref: SkillRef, level: int | None, progress: int) -> State:
        if takes_slots(ref.skill):
            level, progress = None if level is None else 0, 0
        return super().written(state, ref, level, progress)
