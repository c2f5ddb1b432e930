"""The percentile game, as Tenday sees it."""

from pathlib import Path
from typing import ClassVar

from rules.basic.chapter import Chapter
from rules.basic.game import BasicGame
from rules.systems.percentile.downtime.animals import Animals
from rules.systems.percentile.downtime.days import PercentileDays
from rules.systems.percentile.downtime.guilds import Guilds
from rules.systems.percentile.downtime.instruction import Instruction
from rules.systems.percentile.downtime.trails import Trails
from rules.systems.percentile.figures import PercentileFigures
from rules.systems.percentile.learning import PercentileLearning
from rules.systems.percentile.rolling.procedure import AnyTest


class Percentile(BasicGame):
    data = Path(__file__).parent / "data"
    die = 100
    contents: ClassVar[tuple[type[Chapter], ...]] = (AnyTest, Guilds, Instruction, Animals, Trails)

    figures_class = PercentileFigures
    learning_class = PercentileLearning
    days_class = PercentileDays
