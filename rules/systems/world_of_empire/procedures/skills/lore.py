"""Whether a scholar or a theologian happens to know something."""

from rules.checks.rolls import Check, Stage
from rules.operations.inputs import Input
from rules.systems.world_of_empire.learning import SPECIALTY_LEVEL
from rules.systems.world_of_empire.procedures.base import Asked
from rules.systems.world_of_empire.procedures.skills.base import SkillProcedure
from rules.systems.world_of_empire.procedures.skills.chances import Chance, RollUnder
from rules.systems.world_of_empire.rollers import luck


class Recall(SkillProcedure):
    kind, button = "recall", "Know something"
    least_level = 1

    def inputs(self) -> list[Input]:
        if self.level < SPECIALTY_LEVEL or not self.ref.subject:
            return []
        return [Input("specialty", f"It is about {self.ref.subject}", "switch")]

    def resolve(self, asked: Asked) -> Check:
        name, twice = asked.actor.name, luck(self.figures, self.source)
        chances = [Chance("Any subject", 100, self.level, twice)]
        if asked.answers.get("specialty"):
            chances.insert(0, Chance(self.ref.subject, 10, self.level, twice))

        def meaning(stages: tuple[Stage, ...]) -> tuple[str, str]:
            if any(stage.passed for stage in stages):
                return "Knows something", f"The DM says what {name} has learned of it."
            return "Draws a blank", f"{name} knows nothing of it."

        return RollUnder(name, self.ref.name, tuple(chances), meaning)
