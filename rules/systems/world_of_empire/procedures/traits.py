from collections.abc import Iterator

from rules.systems.world_of_empire.figures import Figures
from rules.systems.world_of_empire.procedures.base import Procedure


def procedures(figures: Figures) -> Iterator[Procedure]:
    yield from ()
