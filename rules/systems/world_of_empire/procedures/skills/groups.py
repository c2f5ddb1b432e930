"""People working together under a leader."""

from dataclasses import replace

from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.systems.world_of_empire import teams
from rules.systems.world_of_empire.procedures.base import MODIFIER, Asked
from rules.systems.world_of_empire.rollers import SkillRoll
from rules.systems.world_of_empire.rolloffs import Contender
from rules.values import Part, value

GROUP_INPUTS = [
    Input("best_rating", "Best ally's rating", "number", 0, "If it beats your own.", low=0),
    Input("best_level", "That ally's level", "number", 0, low=0, high=99),
    Input("helpers", "Helpers", "number", 0, "If the DM allows them.", low=0, high=99),
]


def _best_member(asked: Asked, rolled: SkillRoll) -> Contender:
    answers = asked.answers
    if not answers["best_rating"]:
        return asked.roller(rolled)
    typed = Part(MODIFIER.label, answers[MODIFIER.key])
    rating = value("Best ally's rating", answers["best_rating"]).plus(typed)
    ally = Contender(asked.actor.name, rolled.title, rating, level=answers["best_level"])
    try:
        return max(asked.roller(rolled), ally, key=lambda member: member.rating.total)
    except Refusal:
        # A leader need not be able to do what the group does.
        return ally


def together(asked: Asked, rolled: SkillRoll) -> Contender:
    """The best member's roll, with what the helpers add."""
    best = _best_member(asked, rolled)
    helpers = teams.help_of(asked.figures.rulebook, asked.answers["helpers"])
    return replace(best, rating=best.rating.plus(helpers))
