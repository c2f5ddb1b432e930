"""Which skill fields are worth showing in a game. In some, every skill has the same price."""

from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Skill


def has_difficulties(rulebook: Rulebook) -> bool:
    return any(skill.difficulty != 1 for skill in rulebook.skills.values())


def has_base_costs(rulebook: Rulebook) -> bool:
    return any(skill.base_cost for skill in rulebook.skills.values())


def cost_fields(rulebook: Rulebook) -> dict[str, str]:
    """The fields of a skill that its price depends on in this game, each with its heading."""
    found = {"difficulty": "Difficulty"} if has_difficulties(rulebook) else {}
    return found | ({"base_cost": "Base cost"} if has_base_costs(rulebook) else {})


def costs(rulebook: Rulebook, skill: Skill) -> dict[str, int]:
    """A skill's difficulty and base cost by column heading, if the game uses them."""
    return {heading: getattr(skill, field) for field, heading in cost_fields(rulebook).items()}


def has_gains(rulebook: Rulebook) -> bool:
    """Whether a level can add more than 1 to a rating."""
    return any(
        skill.per_level > 1
        for skill in rulebook.skills.values()
        if skill.rating_base and skill.cap != 0
    )
