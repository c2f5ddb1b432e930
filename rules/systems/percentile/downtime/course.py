"""A lesson as the percentile game has it: hours with a teacher add up to an Instruction test."""

from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from rules.catalogue.rulebook import SkillRef
from rules.character import retirement
from rules.character.memos import SheetRecord
from rules.checks.core import GameCore
from rules.checks.rolls import Actor
from rules.checks.under import Test
from rules.downtime.character import WorkingCharacter
from rules.downtime.plans import Lesson
from rules.downtime.timetable import Course
from rules.errors import Refusal
from rules.systems.percentile.downtime import instruction
from rules.systems.percentile.rolling.roller import Roller, d100
from rules.values import counted, value


class Study(SheetRecord):
    """The hours of lessons in one skill since its last Instruction test."""

    kind: ClassVar[str] = "study"

    skill: str
    """The skill's id."""
    hours: int = 0

    @property
    def id(self) -> str:
        return self.skill

    @property
    def says(self) -> str:
        return f"{counted(self.hours, 'hour')} of lessons"


@dataclass(slots=True)
class CachedLevel:
    """A level in one skill. Figures are costly, so it is kept until a skill changes."""

    character: WorkingCharacter
    ref: SkillRef
    now: int = 0
    highest: int = 0
    _skills: object = None

    def fresh(self) -> "CachedLevel":
        if self._skills is not (skills := self.character.state.skills):
            figures, self._skills = self.character.figures, skills
            self.now, self.highest = figures.level(self.ref) or 0, figures.highest(self.ref)
        return self


class PercentileCourse(Course[WorkingCharacter]):
    def __init__(
        self,
        student: WorkingCharacter,
        lesson: Lesson,
        ref: SkillRef,
        teacher: WorkingCharacter | None,
    ) -> None:
        super().__init__(student, lesson, ref, teacher)
        self._learned, self._known = (
            CachedLevel(student, ref),
            CachedLevel(teacher, ref) if teacher else None,
        )
        study = Study.find(student.state, ref.id)
        self.banked = study.hours if study else 0
        """Hours towards the next test."""

    @property
    def level(self) -> int:
        return self._learned.fresh().now

    @property
    def goal(self) -> int:
        highest, target = self._learned.fresh().highest, self.lesson.target
        return highest if target is None else min(target, highest)

    @property
    def retired(self) -> str:
        """Why the course cannot begin, if the DM has retired its skill since it was planned."""
        return retirement.obstacle(self.student.book, self.student.state, self.ref)

    def is_finished(self) -> bool:
        if self.ref.skill.retired and self.retired:
            return True
        return self.level >= self.goal

    def check_teacher(self) -> str:
        if not self.lesson.trainer:
            return "It has no teacher."
        if not (self.teacher or self.hired):
            return "The teacher is no longer in play."
        if self._known and not self._known.fresh().now:
            return "The teacher does not have this skill."
        return ""

    def test(self, game: GameCore) -> Test | None:
        """The teacher's Instruction test as it stands, if there is a teacher."""
        ref = self.ref
        if self.teacher:
            roller = Roller(game, Actor(self.teacher.name, self.teacher.state))
            own = roller.resisting(f"skill:{instruction.SKILL}")
            known = instruction.percentage(roller.figures, ref)
        elif hired := self.hired:
            own, known = value("Instruction", hired.teaching), hired.level
        else:
            return None
        theirs = instruction.readiness_of(self.student.figures, ref)
        return d100(game, "", "Instruction", own.plus(instruction.knowledge(ref, known), *theirs))

    def finish(self) -> None:
        student, study = self.student, Study(name=self.ref.name, skill=self.skill_id)
        if not self.banked:
            student.state = study.taken_from(student.state)
            return
        with suppress(Refusal):  # A sheet at its limit of records must not stop the advance.
            student.state = study.but(hours=self.banked).put_in(student.state)
