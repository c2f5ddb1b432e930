"""Every roll with rules of its own. Each module lists those that a character has."""

from rules.character.figures import Figures
from rules.checks.rolls import Contestant
from rules.systems.world_of_empire.procedures import disciplines, skills, traits
from rules.systems.world_of_empire.procedures.base import RollOff


def procedures(figures: Figures, actor: Contestant) -> dict[str, RollOff]:
    families = (traits, disciplines, skills)
    return {found.what: found for family in families for found in family.procedures(figures, actor)}
