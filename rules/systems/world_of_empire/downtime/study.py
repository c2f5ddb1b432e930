"""The learning roll: a die at or under a target, once a day for each skill."""

from rules.downtime.loop import Today
from rules.expressions.dice import Dice
from rules.game import Chapter
from rules.systems.world_of_empire.downtime.character import WoeCharacter
from rules.systems.world_of_empire.downtime.course import WoeCourse, rolled_today
from rules.systems.world_of_empire.downtime.numbers import LearningRoll
from rules.systems.world_of_empire.downtime.skill_progress import SkillProgress
from rules.values import Part, unsigned

EARNED = ("no point", "1 point", "2 points")


def hindrances(character: WoeCharacter) -> list[Part]:
    hinder = character.book.settings["minuses_hinder_learning"].value
    return list(character.minuses()) if hinder else []


class Studying(Chapter):
    def end_day(self, character: WoeCharacter, today: Today) -> None:
        if not (courses := rolled_today(character, today.timetable)):
            return
        roll, dice = character.numbers.learning, today.dice
        hindrance = sum(part.amount for part in hindrances(character))
        can_slip = self.book.settings["skill_loss"].value
        points: dict[SkillProgress, int] = {}
        for course in courses:
            skill = course.skill
            face, target = dice.roll(roll.sides), course.target(skill) + hindrance
            earned = roll.points(face, target)
            name = f"{skill.name} (teaching)" if course.is_teaching else skill.name
            character.note_dice(f"{name}: {_told(roll, course, face, target)}, {EARNED[earned]}")
            if earned:
                points[skill] = points.get(skill, 0) + earned
            if can_slip and face >= roll.slips_on:
                for forgotten in _slip(character, dice):
                    points[forgotten] = points.get(forgotten, 0) - 1
        character.gain(points)


def _told(roll: LearningRoll, course: WoeCourse, face: int, target: int) -> str:
    """The roll in words. The die is hidden if it could reveal a secret trainer's level."""
    if not course.is_secret:
        return f"{face} for {unsigned(target)} or less"
    unaided = target - course.lead * roll.per_lead
    if max(1, unaided) < face < roll.sides:
        return f"over {unsigned(unaided)}, so it was down to the trainer"
    return f"{face} for {unsigned(unaided)} or less without the trainer"


def _slip(character: WoeCharacter, dice: Dice) -> list[SkillProgress]:
    roll = character.numbers.learning
    face = dice.roll(roll.sides)
    told = f"Skill loss: {face} for {unsigned(roll.base)} or less"
    if face <= roll.base or not character.forgettable:
        character.note_dice(f"{told}, nothing lost")
        return []
    known, count = list(character.forgettable), dice.roll(roll.forgotten_die)
    if count >= len(known):
        chosen = known
    else:
        chosen = [known.pop(dice.roll(len(known)) - 1) for _ in range(count)]
    names = ", ".join(skill.name for skill in chosen)
    character.note_dice(f"{told}; {count} on a d{roll.forgotten_die}, a point off {names}")
    character.note("skill_loss", "Muddled a lesson and lost points")
    return chosen
