"""Who spends today's hours on which lesson, and with whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules.catalogue.held import MAX_LEVEL
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character import retirement
from rules.character.memos import SheetRecord
from rules.checks.rolls import Contestant
from rules.checks.under import Test
from rules.downtime.days import Life
from rules.downtime.plans import PLACES, Lesson, Place, Trainer
from rules.systems.percentile.downtime import instruction
from rules.systems.percentile.rolling.roller import Roller, d100
from rules.values import Value, counted, value


class Study(SheetRecord):
    """The hours of lessons in one skill since its last Instruction test."""

    kind: ClassVar[str] = "study"

    skill: str
    """Its id."""
    hours: int = 0

    @property
    def id(self) -> str:
        return self.skill

    @property
    def says(self) -> str:
        return f"{counted(self.hours, 'hour')} of lessons"


def highest(ref: SkillRef) -> int:
    return MAX_LEVEL if ref.skill.cap is None else ref.skill.cap


def free_hours(book: Rulebook, place: Place) -> Value:
    return Value((book.part(f"A day {PLACES[place].lower()}", f"free_hours_{place}"),))


@dataclass(slots=True)
class Level:
    """One character's level in a skill. Their figures are costly, and money changes daily."""

    life: Life
    ref: SkillRef
    _skills: object = None
    _level: int = 0

    @property
    def now(self) -> int:
        if self._skills is not self.life.state.skills:
            self._skills = self.life.state.skills
            self._level = self.life.figures.level(self.ref) or 0
        return self._level


@dataclass(slots=True)
class Course:
    """One lesson of a plan, for as long as an advance lasts."""

    student: Life
    lesson: Lesson
    ref: SkillRef
    teacher: Life | None
    """None for someone hired, and for a character who is no longer in play."""
    learned: Level
    known: Level | None
    """The teacher's."""
    banked: int
    """Hours towards the next test."""
    hours: int = 0
    """Today's."""
    hitch: str = ""
    """Why it has no hours today, or fewer than it wants."""

    @property
    def hired(self) -> Trainer | None:
        trainer = self.lesson.trainer
        return trainer if trainer and trainer.character is None else None

    @property
    def level(self) -> int:
        return self.learned.now

    @property
    def retired(self) -> str:
        """Why it cannot begin, if the DM has retired its skill since it was planned."""
        return retirement.obstacle(self.student.game.rulebook, self.student.state, self.ref)

    @property
    def is_finished(self) -> bool:
        if self.ref.skill.retired and self.retired:
            return True
        target, top = self.lesson.target, highest(self.ref)
        return self.level >= (top if target is None else min(target, top))

    def test(self) -> Test | None:
        """The teacher's Instruction test as it stands, if there is a teacher."""
        game, ref = self.student.game, self.ref
        if self.teacher:
            roller = Roller(game, Contestant(self.teacher.who.name, self.teacher.state))
            own = roller.resisting(f"skill:{instruction.SKILL}")
            known = instruction.percentage(roller.figures, ref)
        elif hired := self.hired:
            own, known = value("Instruction", hired.teaching), hired.level
        else:
            return None
        theirs = instruction.readiness_of(self.student.figures, ref)
        return d100(game, "", "Instruction", own.plus(instruction.knowledge(ref, known), *theirs))


class Timetable:
    """Lessons between two characters are booked first, since both have to keep the hours."""

    def __init__(self, book: Rulebook, party: Mapping[int, Life], place: Place) -> None:
        self.free = free_hours(book, place).total
        self.courses = {
            id_: [
                _course(party, life, x) for x in life.who.plan.at(place) if x.skill in book.skills
            ]
            for id_, life in party.items()
        }
        self.everyones = [course for courses in self.courses.values() for course in courses]

    def draw_up(self) -> None:
        """Give each course its hours for today."""
        left = dict.fromkeys(self.courses, self.free)
        for courses in self.courses.values():
            self._want(courses)
        for course in self.everyones:
            if course.teacher and course.hours:
                _book(course, course.teacher, left)
        for id_, courses in self.courses.items():
            _hire([course for course in courses if course.hours and not course.teacher], left[id_])

    def _want(self, courses: list[Course]) -> None:
        """A finished lesson's hours go to the next, and a short day is cut from the bottom."""
        left, passed_on = self.free, 0
        for course in courses:
            passed_on += course.lesson.hours
            course.hours, course.hitch = 0, _obstacle(course)
            if not course.is_finished:
                course.hours, passed_on = 0 if course.hitch else min(passed_on, left), 0
                if trainer := course.lesson.trainer:
                    course.hitch = course.hitch or trainer.withholds(course.hours, "teacher")
                    course.hours = trainer.gives(course.hours)
                left -= course.hours


def _course(party: Mapping[int, Life], life: Life, lesson: Lesson) -> Course:
    ref = SkillRef(life.game.rulebook.skills[lesson.skill], lesson.subject)
    teacher = party.get(lesson.trainer.character or 0) if lesson.trainer else None
    study = Study.find(life.state, ref.id)
    levels = Level(life, ref), Level(teacher, ref) if teacher else None
    return Course(life, lesson, ref, teacher, *levels, study.hours if study else 0)


def _obstacle(course: Course) -> str:
    trainer, teacher = course.lesson.trainer, course.teacher
    if course.is_finished:
        return course.retired or "It has got there, so its hours pass to the next lesson."
    if not trainer:
        return "It has no teacher."
    if trainer.character is not None and not teacher:
        return "The teacher is no longer in play."
    if course.known and not course.known.now:
        return "The teacher does not have this skill."
    return ""


def _book(course: Course, teacher: Life, left: dict[int, int]) -> None:
    pair = course.student.who.id, teacher.who.id
    if left[teacher.who.id] < course.hours:
        course.hitch = "The teacher does not have all the hours for it."
    course.hours = min(course.hours, *(left[id_] for id_ in pair))
    for id_ in pair:
        left[id_] -= course.hours


def _hire(courses: list[Course], hours: int) -> None:
    spent = 0
    for course in courses:
        fee = course.hired.fee if course.hired else 0
        course.hours = min(course.hours, hours)
        if course.hours and fee and spent + fee > course.student.state.money:
            course.hours, course.hitch = 0, "There is no money for the teacher’s fee."
        hours -= course.hours
        spent += fee * bool(course.hours)
