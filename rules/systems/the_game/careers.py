"""What a skill's level makes of someone."""

from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Chart, Skill
from rules.character.figures import Figures
from rules.expressions import formulas


def rests_on_intelligence(skill: Skill) -> bool:
    """Also true of a skill that the DM adds, if it reads no other attribute."""
    reads = formulas.names(skill.rating_base or "0")
    only_that = bool(reads) and reads <= {"intelligence", "intelligence_bonus"}
    return only_that or "intelligence_based" in skill.tags


def titles(book: Rulebook, skill: Skill) -> Chart | None:
    """The chart `titles_TAG`, for any of its tags."""
    return next(filter(None, (book.charts.get(f"titles_{tag}") for tag in skill.tags)), None)


def steps_from_the_top(figures: Figures) -> dict[int, str]:
    """The character's career skills, by how many titles each has still to gain."""
    found = {}
    for held in figures.skills.values():
        if (chart := titles(figures.rulebook, held.ref.skill)) and chart.band(held.level):
            found[sum(row.number > held.level for row in chart.rows)] = held.ref.name
    return found
