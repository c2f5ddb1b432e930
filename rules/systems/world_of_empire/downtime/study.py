"""The learning roll: a d20 at or under Reasoning, once a day for each skill."""

from rules.dice import Dice
from rules.systems.world_of_empire.downtime.courses import Course
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.downtime.timetable import Session
from rules.values import Part, unsigned

EARNED = ("no point", "1 point", "2 points")
FORGOTTEN_DIE = 4


def hindrances(life: Life) -> list[Part]:
    hinder = life.rulebook.settings["minuses_hinder_learning"].value
    return list(life.minuses()) if hinder else []


def points_for(face: int, target: int, doubles_on: int) -> int:
    if face == 20:
        return 0
    return 2 if face <= doubles_on else int(face <= target)


def study(life: Life, sessions: list[Session], dice: Dice) -> None:
    numbers, hindrance = life.numbers, sum(part.amount for part in hindrances(life))
    can_slip = life.rulebook.settings["skill_loss"].value
    points: dict[Course, int] = {}
    for session in sessions:
        if not session.hours:
            continue
        if session.fee:
            life.post("Trainers", -session.fee)
        course, target, face = session.course, session.target(life) + hindrance, dice.roll(20)
        earned = points_for(face, target, numbers.doubles_on)
        life.log(f"{_told(session, face, target)}, {EARNED[earned]}")
        if earned:
            points[course] = points.get(course, 0) + earned
        if can_slip and face >= numbers.slips_on:
            for forgotten in _slip(life, dice):
                points[forgotten] = points.get(forgotten, 0) - 1
    life.gain(points)


def _told(session: Session, face: int, target: int) -> str:
    """A die that a secret trainer decides is not shown: a few would tell the trainer's level."""
    name = session.course.name if session.lesson else f"{session.course.name} (teaching)"
    if not session.is_veiled:
        return f"{name}: {face} for {unsigned(target)} or less"
    unaided = target - session.lead
    if max(1, unaided) < face < 20:
        return f"{name}: over {unsigned(unaided)}, so it was down to the trainer"
    return f"{name}: {face} for {unsigned(unaided)} or less without the trainer"


def _slip(life: Life, dice: Dice) -> list[Course]:
    face, reasoning = dice.roll(20), life.numbers.reasoning
    told = f"Skill loss: {face} for {unsigned(reasoning)} or less"
    if face <= reasoning or not life.forgettable:
        life.log(f"{told}, nothing lost")
        return []
    known, count = list(life.forgettable), dice.roll(FORGOTTEN_DIE)
    if count >= len(known):
        chosen = known
    else:
        chosen = [known.pop(dice.roll(len(known)) - 1) for _ in range(count)]
    names = ", ".join(course.name for course in chosen)
    life.log(f"{told}; {count} on a d4, a point off {names}")
    life.note("skill_loss", "Muddled a lesson and lost points")
    return chosen
