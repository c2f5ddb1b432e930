"""Which procedure rolls what."""

from collections.abc import Iterator

from rules.character.figures import Figures
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Button
from rules.game import Chapter
from rules.systems.world_of_empire.procedures import disciplines, skills, traits
from rules.systems.world_of_empire.procedures.base import RollOff
from rules.systems.world_of_empire.procedures.ordinary import Ordinary


def procedures(figures: Figures, actor: Actor) -> dict[str, RollOff]:
    """Every roll with rules of its own that this character has, by what it rolls."""
    families = (traits, disciplines, skills)
    return {found.what: found for family in families for found in family.procedures(figures, actor)}


class Rolls(Chapter):
    def buttons(self, figures: Figures) -> Iterator[tuple[str, Button]]:
        for found in procedures(figures, Actor("", figures.state)).values():
            if found.button:
                yield found.source, Button(found.what, found.button)

    def procedure(self, actor: Actor, what: str) -> Procedure:
        figures = self.game.figures(actor.state)
        return procedures(figures, actor).get(what) or Ordinary(figures, actor, what)
