"""World of Empire's downtime, as Tenday sees it."""

from collections.abc import Sequence

from rules.catalogue.held import MAX_LEVEL
from rules.catalogue.rulebook import SkillRef
from rules.character.state import State
from rules.downtime.day import Day
from rules.downtime.days import Days
from rules.downtime.diary import AdvanceResult
from rules.downtime.forecast import Forecast, Notice
from rules.downtime.plans import Lesson, LessonRules, PartyMember, Place, Trainer
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.game import Game
from rules.operations.inputs import Input
from rules.systems.world_of_empire.downtime import habits, occasions
from rules.systems.world_of_empire.downtime.courses import Course
from rules.systems.world_of_empire.downtime.days import lives, pass_days
from rules.systems.world_of_empire.downtime.forecast import forecast
from rules.systems.world_of_empire.figures import WoeFigures


class WoeDays(Days):
    has_lessons = has_places = True
    lesson_rules = LessonRules("trainer", promise="the skills listed here get their learning rolls")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rulebook = game.rulebook

    def habits(self, state: State) -> list[Input]:
        return list(habits.inputs(self.rulebook, state))

    def check_lesson(self, state: State, lesson: Lesson) -> None:
        course = Course.of(WoeFigures(self.rulebook, state), state, self._ref(lesson))
        if not course.is_open:
            raise Refusal(course.obstacle, field="skill")
        if not 1 <= lesson.hours <= habits.MAX_HOURS:
            raise Refusal(f"A lesson takes from 1 to {habits.MAX_HOURS} hours.", field="hours")
        if lesson.target is not None and not 0 <= lesson.target <= course.highest:
            levels = f"levels from 0 to {course.highest}" if course.highest else "no levels"
            raise Refusal(f"{course.name} has {levels}.", field="target")
        if lesson.trainer:
            _check_trainer(lesson.trainer)

    def _ref(self, lesson: Lesson) -> SkillRef:
        if not (skill := self.rulebook.skills.get(lesson.skill)):
            raise Refusal("The rules have no such skill.", field="skill")
        try:
            return self.rulebook.find_skill(SkillRef(skill, lesson.subject).name)
        except Refusal as refusal:
            raise Refusal(refusal.message, field="subject") from None

    def forecast(self, party: Sequence[PartyMember], who: int, place: Place) -> Forecast:
        [lessons] = (traveller.plan.at(place) for traveller in party if traveller.id == who)
        living = lives(self.rulebook, _involved(party, who, place), place)
        return forecast(living, living[who], lessons)

    def day_rules(self, day: Day) -> list[str]:
        return occasions.day_rules(day)

    def preview(self, party: Sequence[PartyMember], days: Sequence[Day]) -> list[Notice]:
        return []

    def pass_days(
        self, party: Sequence[PartyMember], days: Sequence[Day], place: Place, dice: Dice
    ) -> AdvanceResult:
        return pass_days(lives(self.rulebook, party, place), days, dice)


def _check_trainer(trainer: Trainer) -> None:
    if trainer.character is None and not 1 <= trainer.level <= MAX_LEVEL:
        raise Refusal(f"A trainer’s level is from 1 to {MAX_LEVEL}.", field="trainer")
    if trainer.fee < 0:
        raise Refusal("A trainer’s fee cannot be less than nothing.", field="trainer")


def _involved(party: Sequence[PartyMember], who: int, place: Place) -> list[PartyMember]:
    """Only those who teach or are taught can change anyone else's day."""
    ids: set[int | None] = {who}
    for traveller in party:
        for lesson in traveller.plan.at(place):
            if lesson.trainer and lesson.trainer.character is not None:
                ids |= {traveller.id, lesson.trainer.character}
    return [traveller for traveller in party if traveller.id in ids]
