"""The learning roll: a die at or under a target, once a day for each skill."""

from rules.expressions.dice import Dice
from rules.systems.world_of_empire.downtime.courses import Course
from rules.systems.world_of_empire.downtime.learning_roll import LearningRoll
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.downtime.timetable import Session
from rules.values import Part, unsigned

EARNED = ("no point", "1 point", "2 points")


def hindrances(life: Life) -> list[Part]:
    hinder = life.rulebook.settings["minuses_hinder_learning"].value
    return list(life.minuses()) if hinder else []


def study(life: Life, sessions: list[Session], dice: Dice) -> None:
    roll, hindrance = life.numbers.learning, sum(part.amount for part in hindrances(life))
    can_slip = life.rulebook.settings["skill_loss"].value
    points: dict[Course, int] = {}
    for session in sessions:
        if not session.hours:
            continue
        if session.fee:
            life.post("Trainers", -session.fee)
        course, target = session.course, session.target(life) + hindrance
        face = dice.roll(roll.sides)
        earned = roll.points(face, target)
        life.log(f"{_told(roll, session, face, target)}, {EARNED[earned]}")
        if earned:
            points[course] = points.get(course, 0) + earned
        if can_slip and face >= roll.slips_on:
            for forgotten in _slip(life, dice):
                points[forgotten] = points.get(forgotten, 0) - 1
    life.gain(points)


def _told(roll: LearningRoll, session: Session, face: int, target: int) -> str:
    """A die that a secret trainer decides is not shown: a few would tell the trainer's level."""
    name = session.course.name if session.lesson else f"{session.course.name} (teaching)"
    if not session.is_veiled:
        return f"{name}: {face} for {unsigned(target)} or less"
    unaided = target - session.lead * roll.per_lead
    if max(1, unaided) < face < roll.sides:
        return f"{name}: over {unsigned(unaided)}, so it was down to the trainer"
    return f"{name}: {face} for {unsigned(unaided)} or less without the trainer"


def _slip(life: Life, dice: Dice) -> list[Course]:
    roll = life.numbers.learning
    face = dice.roll(roll.sides)
    told = f"Skill loss: {face} for {unsigned(roll.base)} or less"
    if face <= roll.base or not life.forgettable:
        life.log(f"{told}, nothing lost")
        return []
    known, count = list(life.forgettable), dice.roll(roll.forgotten_die)
    if count >= len(known):
        chosen = known
    else:
        chosen = [known.pop(dice.roll(len(known)) - 1) for _ in range(count)]
    names = ", ".join(course.name for course in chosen)
    life.log(f"{told}; {count} on a d{roll.forgotten_die}, a point off {names}")
    life.note("skill_loss", "Muddled a lesson and lost points")
    return chosen
