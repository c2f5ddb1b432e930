"""The percentile game's passing days, in which teachers give lessons."""

from collections.abc import Sequence

from rules.catalogue.held import MAX_LEVEL
from rules.catalogue.rulebook import SkillRef
from rules.character.state import State
from rules.downtime.day import Day
from rules.downtime.days import Days, Life, Today
from rules.downtime.diary import AdvanceResult, Diary
from rules.downtime.forecast import Forecast
from rules.downtime.plans import Lesson, LessonRules, PartyMember, Place
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.systems.percentile.downtime import lessons
from rules.systems.percentile.downtime.forecast import forecast
from rules.systems.percentile.downtime.timetable import Timetable, highest

HOURS_A_DAY = 24


class Term(Days):
    """The days of one advance, which keep one timetable from the first to the last."""

    timetable: Timetable | None = None

    def pass_day(self, today: Today) -> None:
        super().pass_day(today)
        self.timetable = self.timetable or Timetable(self.game.rulebook, today.party, today.place)
        lessons.give(self.timetable, today.dice)


class PercentileDays(Days):
    has_lessons = True
    lesson_rules = LessonRules(
        needs_teacher=True,
        teaching_skill="Instruction",
        period="a test",
        chance_of="the teacher’s test succeeding",
        promise="hours with a teacher add up to Instruction tests, which raise the skill",
        caveat="They allow for the tests getting harder, but not for a change of hours.",
    )

    def check_lesson(self, state: State, lesson: Lesson) -> None:
        book, trainer = self.game.rulebook, lesson.trainer
        if lesson.skill not in book.skills:
            raise Refusal("The rules have no such skill.", field="skill")
        ref = book.find_skill(SkillRef(book.skills[lesson.skill], lesson.subject).name)
        figures = self.game.figures(state)
        if obstacle := self.game.learning.obstacle(figures, ref, (figures.level(ref) or 0) + 1):
            raise Refusal(obstacle, field="skill")
        if not 1 <= lesson.hours <= HOURS_A_DAY:
            raise Refusal(f"A lesson takes from 1 to {HOURS_A_DAY} hours.", field="hours")
        if lesson.target is not None and not 1 <= lesson.target <= highest(ref):
            raise Refusal(f"{ref.name} goes from 1% to {highest(ref)}%.", field="target")
        if not trainer:
            raise Refusal("A lesson needs a teacher.", field="trainer")
        if trainer.character is None and not 1 <= trainer.level <= MAX_LEVEL:
            raise Refusal(f"A teacher’s skill is from 1% to {MAX_LEVEL}%.", field="trainer")
        if trainer.fee < 0:
            raise Refusal("A teacher’s fee cannot be less than nothing.", field="trainer")

    def forecast(self, party: Sequence[PartyMember], who: int, place: Place) -> Forecast:
        ordered = sorted(party, key=lambda one: one.id)
        lives = {one.id: Life(self.game, one, Diary(one.state)) for one in ordered}
        return forecast(Timetable(self.game.rulebook, lives, place), lives[who], place)

    def pass_days(
        self, party: Sequence[PartyMember], days: Sequence[Day], place: Place, dice: Dice
    ) -> AdvanceResult:
        term = Term(self.game)
        passage = term.pass_days(party, days, place, dice)
        if term.timetable:
            lessons.close(term.timetable)
        return passage
