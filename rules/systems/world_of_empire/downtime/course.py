"""A lesson as World of Empire has it: one learning roll a day, helped by a trainer's lead."""

from collections.abc import Iterator

from rules.downtime.plans import Lesson
from rules.downtime.timetable import Course, Timetable
from rules.systems.world_of_empire.downtime.character import WoeCharacter
from rules.systems.world_of_empire.downtime.skill_progress import SkillProgress
from rules.values import Value


class WoeCourse(Course[WoeCharacter]):
    is_teaching = False
    """True for the learning roll that a trainer gets for teaching, which is in no plan."""
    _lead = 0

    @property
    def skill(self) -> SkillProgress:
        return self.student.skill(self.ref, self.skill_id)

    def is_finished(self) -> bool:
        skill, target = self.student.skill(self.ref, self.skill_id), self.lesson.target
        return not skill.is_open or (target is not None and skill.level >= target)

    @property
    def _is_declined(self) -> bool:
        return bool(self.lesson.trainer and self.lesson.trainer.agreed == 0)

    def check_teacher(self) -> str:
        """The lead is fixed here, so that a level which the trainer gains counts from tomorrow."""
        own = max(0, self.skill.level)
        if self.hired:
            self._lead = self.hired.level - own
            unpaid = "The trainer has no higher level to teach from, and is not paid."
            return "" if self._lead > 0 else unpaid
        if not self.teacher or self.teacher is self.student:
            return "The trainer is not with the party."
        self._lead = self.teacher.skill(self.ref, self.skill_id).level - own
        if self._lead > 0 or self._is_declined:
            return ""
        return f"{self.teacher.name} has no higher level to teach from."

    @property
    def lead(self) -> int:
        """The trainer's levels above the student's, on a day when it is taught."""
        return self._lead if self.is_taught else 0

    @property
    def is_secret(self) -> bool:
        """Whether its trainer's level is private, even if it is too low to help."""
        if not self.teacher or self.teacher is self.student:
            return False
        return not (self.teacher.member.sheet_is_open or self._is_declined)

    def target(self, skill: SkillProgress) -> int:
        roll = self.student.numbers.learning
        helped = (self.hours - 1) * roll.per_hour + self.lead * roll.per_lead
        return roll.base + helped + skill.bonus

    def explained(self) -> Value:
        trainer = self.teacher or self.hired
        name = (trainer and trainer.name) or "a trainer"
        usual = self.student.numbers.learning.explained(self.hours, name, self.lead)
        return usual.plus(*self.skill.aptitude)


def rolled_today(character: WoeCharacter, timetable: Timetable[WoeCourse]) -> list[WoeCourse]:
    """The courses that have hours, and one for each other skill that the character teaches."""
    courses = [course for course in timetable.courses[character.id] if course.hours]
    if classes := timetable.classes.get(character.id):
        studied = {course.skill_id for course in courses}
        courses += _teaching(character, [c for c in classes if c.skill_id not in studied])
    return courses


def _teaching(trainer: WoeCharacter, classes: list[WoeCourse]) -> Iterator[WoeCourse]:
    for taught in classes:
        course = WoeCourse(trainer, Lesson(skill=taught.lesson.skill, hours=1), taught.ref, None)
        course.hours, course.is_teaching = 1, True
        if course.skill.is_open:
            yield course
