"""Passing days: conditions run out, wounds heal, and each chapter has its say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.character.birthdays import a_year_older
from rules.character.figures import Figures
from rules.character.state import State
from rules.downtime.day import Day
from rules.downtime.diary import AdvanceResult, Diary, DiaryEntry, Stop
from rules.downtime.forecast import Forecast, Notice
from rules.downtime.plans import Lesson, LessonRules, PartyMember, Place
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answer, Input
from rules.values import Value

if TYPE_CHECKING:
    from rules.game import Game


@dataclass(slots=True)
class Life:
    """One character, part of the way through an advance. A chapter changes `state`."""

    game: "Game"
    who: PartyMember
    diary: Diary
    day: int = 0
    stops: list[Stop] = field(default_factory=list)
    _figures: Figures | None = None

    @property
    def state(self) -> State:
        return self.diary.state

    @state.setter
    def state(self, state: State) -> None:
        self.diary.state = state

    @property
    def figures(self) -> Figures:
        if self._figures is None or self._figures.state is not self.state:
            self._figures = self.game.figures(self.state)
        return self._figures

    def habit(self, question: Input) -> Answer:
        return self.who.plan.habits.get(question.key, question.default)

    def note(self, kind: str, text: str, skill: str = "", level: int | None = None) -> None:
        self.diary.entries.append(DiaryEntry(self.day, kind, text, skill, level))

    def note_dice(self, text: str) -> None:
        self.diary.dice.append((self.day, text))

    def receive(self, hundredths: int, account: str) -> None:
        """Money in or, if it is negative, out."""
        self.state = self.state.but(money=self.state.money + hundredths)
        self.diary.accounts[account] = self.diary.accounts.get(account, 0) + hundredths

    def stop(self, reason: str) -> None:
        """End the advance after today, for the DM to decide something."""
        self.stops.append(Stop(self.who.id, reason))


@dataclass(frozen=True, slots=True)
class Today:
    day: Day
    place: Place
    dice: Dice
    party: Mapping[int, Life]


class Days:
    has_lessons = False
    lesson_rules = LessonRules()

    def __init__(self, game: "Game") -> None:
        self.game = game

    @property
    def has_places(self) -> bool:
        """A plan of lessons is for the town or for the road."""
        return self.has_lessons

    def habits(self, state: State) -> list[Input]:
        figures = self.game.figures(state)
        return [question for part in self.game.chapters for question in part.habits(figures)]

    def check_lesson(self, state: State, lesson: Lesson) -> None:
        raise Refusal(f"In {self.game.rulebook.name}, days do not teach skills.")

    def forecast(self, party: Sequence[PartyMember], who: int, place: Place) -> Forecast:
        return Forecast(Value(), [], [])

    def day_rules(self, day: Day) -> list[str]:
        return [omen for chapter in self.game.chapters for omen in chapter.day_rules(day)]

    def preview(self, party: Sequence[PartyMember], days: Sequence[Day]) -> list[Notice]:
        chapters = self.game.chapters
        return [seen for who in party for part in chapters for seen in part.preview(who, days)]

    def pass_days(
        self, party: Sequence[PartyMember], days: Sequence[Day], place: Place, dice: Dice
    ) -> AdvanceResult:
        ordered = sorted(party, key=lambda who: who.id)
        lives = {who.id: Life(self.game, who, Diary(who.state)) for who in ordered}
        passed, stops = 0, list[Stop]()
        while passed < len(days) and not stops:
            self.pass_day(Today(days[passed], place, dice, lives))
            passed += 1
            stops = [stop for life in lives.values() for stop in life.stops]
        return AdvanceResult(passed, {id_: life.diary for id_, life in lives.items()}, stops)

    def pass_day(self, today: Today) -> None:
        for life in today.party.values():
            life.day = today.day.number
            self._age_conditions(life)
            if today.day.is_birthday(life.who.birthday):
                self._celebrate(life)
        for chapter in self.game.chapters:
            for life in today.party.values():
                chapter.pass_day(life, today)

    def _celebrate(self, life: Life) -> None:
        life.state, age = a_year_older(life.state)
        life.note(f"birthday:{age}", "Had a birthday" if age is None else f"Turned {age}")

    def _age_conditions(self, life: Life) -> None:
        put = self.game.conditions.put
        for id_, condition in life.state.conditions.items():
            if condition.heals_in is not None and condition.heals_in > 1:
                life.state = put(life.state, id_, condition.but(heals_in=condition.heals_in - 1))
            elif condition.heals_in is not None:
                life.state = put(life.state, id_, None)
                life.note(f"healed:{id_}", f"{condition.name} healed")
            elif condition.ends is not None and condition.ends <= life.day:
                life.state = put(life.state, id_, None)
                life.note(f"ended:{id_}", f"{condition.name} ended")
