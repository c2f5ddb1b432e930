"""Finding one's way in a plan."""

from characters.models import Character
from characters.sheet.services import fingerprint
from rules.downtime import PLACES, Lesson, Place, Plan
from rules.rulebook import Rulebook, SkillRef


def plan_of(character: Character) -> Plan:
    return Plan.model_validate(character.plan)


def skill_of(rulebook: Rulebook, lesson: Lesson) -> SkillRef:
    return SkillRef(rulebook.skills[lesson.skill], lesson.subject)


def lessons_of(character: Character, place: Place) -> dict[str, Lesson]:
    """In order of priority, by the id of the skill.

    Forms name a lesson by its skill and never by its position, which may have changed since.
    """
    rulebook = character.campaign.system.rulebook
    return {skill_of(rulebook, lesson).id: lesson for lesson in plan_of(character).at(place)}


def version(lesson: Lesson) -> str:
    return fingerprint(lesson.model_dump_json())


def overview(character: Character) -> dict[str, list[tuple[str, int]]]:
    """Each place's skills and their hours, with no forecast and no query."""
    rulebook, plan = character.campaign.system.rulebook, plan_of(character)
    return {
        label: [(skill_of(rulebook, lesson).name, lesson.hours) for lesson in plan.at(place)]
        for place, label in PLACES.items()
    }
