"""The percentile game, as Tenday sees it."""

from pathlib import Path
from typing import ClassVar

from rules.game import Chapter, Game
from rules.systems.percentile.combat.encounters import PercentileEncounters
from rules.systems.percentile.downtime.animals import Animals
from rules.systems.percentile.downtime.guilds import Guilds
from rules.systems.percentile.downtime.instruction import Instruction
from rules.systems.percentile.downtime.lessons import Attendance, PercentileDowntime
from rules.systems.percentile.downtime.trails import Trails
from rules.systems.percentile.figures import PercentileFigures
from rules.systems.percentile.groups import PercentileGroups
from rules.systems.percentile.injuries import Injuries, PercentileConditions
from rules.systems.percentile.learning import PercentileLearning
from rules.systems.percentile.rolling.procedure import AnyTest
from rules.systems.percentile.skills.chapter import Skills
from rules.systems.percentile.skills.interrogation import Interrogations
from rules.systems.percentile.skills.lore import Researches


class Percentile(Game):
    data = Path(__file__).parent / "data"
    die = 100
    contents: ClassVar[tuple[type[Chapter], ...]] = (
        AnyTest,
        Skills,
        Interrogations,
        Injuries,
        Researches,
        Guilds,
        Instruction,
        Attendance,
        Animals,
        Trails,
    )

    figures_class = PercentileFigures
    learning_class = PercentileLearning
    downtime_class = PercentileDowntime
    conditions_class = PercentileConditions
    encounters_class = PercentileEncounters
    groups_class = PercentileGroups
