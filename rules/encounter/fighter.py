"""One combatant, with their numbers worked out."""

from functools import cached_property

from rules.character.figures import Figures
from rules.checks.rolls import Actor
from rules.encounter.fight import Combatant
from rules.encounter.scene import Scene


class Fighter:
    """A combatant whose `state` is a snapshot, while `combatant` always reads the live fight.

    A game's subclass adds the numbers that its moves need.
    """

    def __init__(self, scene: Scene, who: str) -> None:
        self.scene, self.who, self.book = scene, who, scene.game.rulebook
        self.name, self.state = scene[who].name, scene.state(who)

    @cached_property
    def figures(self) -> Figures:
        return self.scene.game.figures(self.state)

    @property
    def combatant(self) -> Combatant:
        return self.scene[self.who]

    @property
    def as_actor(self) -> Actor:
        """For a roll that the sheet could make too."""
        return Actor(self.name, self.state, self.scene.today)

    def mark(self, key: str) -> int:
        return self.combatant.mark(key)

    @property
    def side(self) -> list[str]:
        """Everyone on this combatant's side, in the order of the fight."""
        own = self.combatant.side
        return [each.id for each in self.scene.fight.order() if each.side == own]
