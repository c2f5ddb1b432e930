"""A character's plan and what it promises, as one member may see them."""

from dataclasses import dataclass, replace
from functools import cached_property

from calendar_app.arithmetic import WorldDate
from calendar_app.clock import calendar_of
from campaign.models import Member
from characters import access
from characters.downtime.party import living, traveller
from characters.models import Character
from characters.training.plans import habits_of, lessons_of, plan_of, skill_of
from rules.checks import Question
from rules.downtime import Forecast, Lesson, Outlook, Place, Traveller

STRANGER = "someone else"


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    lesson: Lesson
    outlook: Outlook
    trainer: str
    trainer_is_private: bool
    """The outlook is then for learning alone, since any of its numbers would tell their level."""
    has_figures: bool
    """False if the trainer is private and nobody learns alone."""
    next_on: WorldDate | None
    target_on: WorldDate | None

    @property
    def is_done(self) -> bool:
        return self.lesson.target is not None and self.outlook.next_level > self.lesson.target


@dataclass(frozen=True, slots=True)
class Teaching:
    pupil: str
    skill: str
    hours: int


class Planner:
    def __init__(self, member: Member, character: Character, place: Place) -> None:
        self.character, self.place = character, place
        self.campaign, self.system = member.campaign, member.campaign.system
        self.has_lessons = self.system.downtime.has_lessons
        self.schooling = self.system.downtime.schooling
        self.lessons = lessons_of(character, place)
        known = access.known_characters(member)
        self._names = dict(known.values_list("pk", "name"))
        self._others = [other for other in living(self.campaign) if other != character]
        self._private = {
            other.pk
            for other in self._others
            if other.pk not in self._names or not access.can_read(member, other)
        }

    def _name(self, character_id: int) -> str:
        return self._names.get(character_id, STRANGER)

    def _has_private_trainer(self, lesson: Lesson) -> bool:
        return bool(lesson.trainer and lesson.trainer.character in self._private)

    def _party(self) -> list[Traveller]:
        me = traveller(self.character)
        open_lessons = tuple(
            lesson.but(trainer=None) if self._has_private_trainer(lesson) else lesson
            for lesson in self.lessons.values()
        )
        party = [replace(traveller(other), name=self._name(other.pk)) for other in self._others]
        party.append(replace(me, plan=me.plan.but(**{self.place: open_lessons})))
        return sorted(party, key=lambda one: one.id)

    @cached_property
    def forecast(self) -> Forecast:
        return self.system.downtime.forecast(self._party(), self.character.pk, self.place)

    def _date(self, days: int | None) -> WorldDate | None:
        calendar = calendar_of(self.campaign)
        if days is None or self.campaign.day + days not in calendar.all_days:
            return None
        return calendar.date(self.campaign.day + days)

    def _trainer(self, lesson: Lesson) -> str:
        if not (trainer := lesson.trainer):
            return ""
        if trainer.character is not None:
            return self._name(trainer.character)
        words, schooling = self.system.rulebook.words, self.schooling
        terms = [words.a_level(trainer.level)]
        if schooling.teaching_skill:
            terms.append(f"{schooling.teaching_skill} {words.a_rating(trainer.teaching)}")
        if trainer.fee:
            terms.append(f"{words.money(trainer.fee)} a day")
        return f"{trainer.name or f'a hired {schooling.teacher}'} ({', '.join(terms)})"

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                id_,
                lesson,
                outlook,
                self._trainer(lesson),
                self._has_private_trainer(lesson),
                not (self._has_private_trainer(lesson) and self.schooling.needs_teacher),
                self._date(outlook.days_to_next),
                self._date(outlook.days_to_target),
            )
            for (id_, lesson), outlook in zip(
                self.lessons.items(), self.forecast.outlooks, strict=True
            )
        ]

    @property
    def hours_used(self) -> int:
        return sum(outlook.hours for outlook in self.forecast.outlooks)

    @cached_property
    def teaching(self) -> list[Teaching]:
        return [
            Teaching(
                self._name(pupil.pk), skill_of(self.system.rulebook, lesson).name, lesson.hours
            )
            for pupil in self._others
            for lesson in plan_of(pupil).at(self.place)
            if lesson.trainer and lesson.trainer.character == self.character.pk
        ]

    @cached_property
    def questions(self) -> list[Question]:
        return self.system.downtime.habits(self.character.state)

    @cached_property
    def habits(self) -> list[tuple[str, str]]:
        return habits_of(self.character, self.questions)
