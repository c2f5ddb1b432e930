"""Every roll with rules of its own. Each module lists those that a character has."""

from rules.character.figures import Figures
from rules.systems.world_of_empire.procedures import disciplines, skills, traits
from rules.systems.world_of_empire.procedures.base import Procedure


def procedures(figures: Figures) -> dict[str, Procedure]:
    families = (traits, disciplines, skills)
    return {found.what: found for family in families for found in family.procedures(figures)}
