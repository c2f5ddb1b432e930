"""What new house rules would do to a character's lessons and habits."""

from collections.abc import Iterator, Sequence

from characters.models import Character
from characters.plans import habits_of, plan_of
from rules.downtime.forecast import LessonForecast
from rules.downtime.plans import PLACES, Lesson, PartyMember, Place
from rules.game import Game
from rules.sheet.differences import ChangedValue, between
from rules.values import percent


class PlanChange:
    def __init__(
        self, old: Game, new: Game, party: Sequence[PartyMember], character: Character
    ) -> None:
        self.moves = between(_habits(old, character), _habits(new, character))
        self.problems: list[str] = []
        for place, label in PLACES.items():
            if plan_of(character).at(place):
                was, now = (_forecasts(system, party, character, place) for system in (old, new))
                for before, after in ((was[key], now[key]) for key in was if key in now):
                    lesson = f"lesson in {after.name} {label.lower()}"
                    self.moves += _moves(lesson, before, after)
                    self.problems += _problems(lesson, before, after)


def _forecasts(
    system: Game, party: Sequence[PartyMember], character: Character, place: Place
) -> dict[Lesson, LessonForecast]:
    forecast = system.downtime.forecast(party, character.pk, place)
    return {expected.lesson: expected for expected in forecast.lessons}


def _habits(system: Game, character: Character) -> dict[str, tuple[str, str]]:
    """One that is left at its default follows the house rules."""
    habits = habits_of(character, system.downtime.habits(character.state))
    return {label: (label, answer) for label, answer in habits}


def _moves(lesson: str, before: LessonForecast, after: LessonForecast) -> Iterator[ChangedValue]:
    if before.hours != after.hours:
        yield ChangedValue(f"The {lesson}, hours a day", str(before.hours), str(after.hours))
    if before.hours and after.hours and percent(before.chance) != percent(after.chance):
        yield ChangedValue(f"The {lesson}, chance", percent(before.chance), percent(after.chance))


def _problems(lesson: str, before: LessonForecast, after: LessonForecast) -> Iterator[str]:
    if before.hours and not after.hours:
        yield f"The {lesson} stops. {after.warning}"
    elif after.warning and not before.warning:
        yield f"The {lesson}: {after.warning}"
