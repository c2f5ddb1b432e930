"""What a plan can be expected to bring.

The plan is played forward on average points, from one new level to the next, through the same
timetable as a real day. So hours that pass on and trainers who are outgrown are allowed for.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf

from rules.downtime.forecast import Forecast, LessonForecast
from rules.downtime.plans import Lesson
from rules.systems.world_of_empire import learning
from rules.systems.world_of_empire.downtime import addiction, routine
from rules.systems.world_of_empire.downtime.courses import Course
from rules.systems.world_of_empire.downtime.life import Life, lesson_ref
from rules.systems.world_of_empire.downtime.study import hindrances
from rules.systems.world_of_empire.downtime.timetable import (
    Session,
    Timetable,
    free_hours,
    is_finished,
)
from rules.systems.world_of_empire.luck import LuckyDie
from rules.systems.world_of_empire.procedures.marks import is_brief, mark
from rules.values import Part, Value, counted, percent

HORIZON = 20 * 365
"""A level that is further off than this is never reached."""
FACES = range(1, 21)


@dataclass(slots=True)
class Pace:
    """A skill's average day."""

    earned: float = 0
    doubles: float = 0
    lost: float = 0

    @property
    def net(self) -> float:
        return self.earned - self.lost

    @property
    def overshoot(self) -> float:
        """The days' worth of points by which a double can pass the price of a level."""
        return self.doubles / self.earned / self.net


def _hours(life: Life) -> Value:
    free = free_hours(life)
    return free.plus(Part("Hunting", -routine.hunting_hours(life, free.total)))


def _lazy_losses(life: Life, hours: int) -> dict[int, float]:
    """The chance of losing each number of hours."""
    if not (lazy := life.numbers.traits.get("lazy")):
        return {0: 1}
    roll_off = life.numbers.roll_off(lazy, "get_to_work")
    edge = roll_off.rating - life.minus - roll_off.difficulty
    losses: dict[int, float] = defaultdict(float)
    for face, chance in LuckyDie(20, roll_off.luck).chances().items():
        for against in FACES:
            losses[min(hours, max(0, against - face - edge))] += float(chance) / 20
    return losses


def _paces(party: Mapping[int, Life], life: Life) -> dict[str, Pace]:
    hours = {id_: max(0, _hours(each).total) for id_, each in party.items()}
    roll, hindrance = life.numbers.learning, sum(part.amount for part in hindrances(life))
    paces: dict[str, Pace] = defaultdict(Pace)
    rolls = 0.0
    for lost, chance in _lazy_losses(life, hours[life.id]).items():
        timetable = Timetable(party, hours | {life.id: hours[life.id] - lost})
        for session in timetable.sessions[life.id]:
            if session.hours:
                target = session.target(life) + hindrance
                points = [roll.points(face, target) for face in roll.faces]
                paces[session.course.id].earned += chance * sum(points) / roll.sides
                paces[session.course.id].doubles += chance * points.count(2) / roll.sides
                rolls += chance
    if life.rulebook.settings["skill_loss"].value and (known := len(life.forgettable)):
        risks = sum(face >= roll.slips_on for face in roll.faces) / roll.sides
        slips = risks * sum(face > roll.base for face in roll.faces) / roll.sides
        struck = (
            sum(min(n + 1, known) for n in range(roll.forgotten_die)) / roll.forgotten_die / known
        )
        for course in life.forgettable:
            paces[course.id].lost = rolls * slips * struck
    return paces


def _arrivals(party: Mapping[int, Life], life: Life) -> dict[tuple[str, int], int]:
    """The days until each planned skill has each level. This uses `life` up."""
    refs = {id_: ref for _, ref, id_ in life.lessons}
    goals = {(id_, life.course(ref, id_).next_level) for id_, ref in refs.items()}
    goals |= {(id_, lesson.target) for lesson, _, id_ in life.lessons if lesson.target is not None}
    ahead = dict.fromkeys(refs, 0.0)
    """Average points that the skill's course has not been given yet."""
    arrivals: dict[tuple[str, int], int] = {}
    now = 0.0
    while any(life.course(refs[id_], id_).level < level for id_, level in goals):
        paces = _paces(party, life)
        courses = [life.course(ref, id_) for id_, ref in refs.items()]
        waits = {
            course: max(0, course.price - course.progress - ahead[course.id]) / pace.net
            for course in courses
            if (pace := paces[course.id]).earned and pace.net > 0
        }
        if now + min(waits.values(), default=inf) > HORIZON:
            break
        first = min(waits, key=waits.__getitem__)
        now += waits[first]
        for course in courses:
            least = -inf if learning.can_fall(course.held) else -course.progress
            ahead[course.id] = max(least, ahead[course.id] + waits[first] * paces[course.id].net)
        ahead[first.id] = 0
        if first.price:
            arrivals[first.id, first.next_level] = max(1, round(now + paces[first.id].overshoot))
        life.gain({first: max(1, first.price - first.progress)})
    return arrivals


def _warning(lesson: Lesson, course: Course, session: Session | None) -> str:
    if not course.is_open:
        return f"{course.obstacle} Its hours pass to the next lesson."
    if is_finished(lesson, course):
        return "The target is reached, so its hours pass to the next lesson."
    if session is None:
        return "A skill gets one roll a day, so this waits for the lesson above."
    return session.alone if session.hours else "No hours are left for it."


def _outlook(life: Life, lesson: Lesson, sessions: list[Session]) -> LessonForecast:
    if not (ref := lesson_ref(life.rulebook, lesson)):
        warning = "The rules have no such skill."
        return LessonForecast(
            lesson, lesson.skill, 0, Value(), Fraction(), 0, None, warning=warning
        )
    course = life.course(ref, ref.id)
    session = next((s for s in sessions if s.lesson is lesson), None)
    hours = session.hours if session else 0
    target = (session or Session(course, 0)).explained(life).plus(*hindrances(life))
    roll = life.numbers.learning
    earning = sum(bool(roll.points(face, target.total)) for face in roll.faces)
    chance = Fraction(earning if hours else 0, roll.sides)
    warning = _warning(lesson, course, session)
    return LessonForecast(
        lesson, ref.name, hours, target, chance, course.next_level, None, None, warning
    )


def _notes(life: Life, sessions: list[Session], hours: int) -> Iterator[str]:
    money = life.rulebook.money
    if life.is_incapacitated:
        yield "Incapacitated: there is no training until the pain eases. The days count from then."
    if (idle := 1 - _lazy_losses(life, max(1, hours)).get(0, 0)) > 0:
        yield f"Lazy takes hours from the bottom of the plan on {percent(idle)} of days."
    if life.place == "town" and "hard_drinker" in life.numbers.traits and idle > 0:
        yield "Hangovers make Lazy worse than the expected days allow for."
    if (spare := hours - sum(s.hours for s in sessions if s.lesson)) > 0 and life.lessons:
        yield f"{counted(spare, 'free hour')} a day {'goes' if spare == 1 else 'go'} unused."
    for session in sessions:
        if not session.lesson:
            yield f"Teaching {session.course.name} earns a one-hour roll in it."
    if fees := sum(session.fee for session in sessions):
        days = counted(life.money // fees, "day")
        yield f"Trainers cost {money(fees)} a day. The purse alone covers {days}."


def _usual_minuses(life: Life) -> None:
    """Put the minuses of an ordinary day in place of those that end tonight."""
    for key, condition in list(life.conditions.items()):
        if is_brief(condition):
            life.set_condition(key, None)
    routine.tire(life)
    for habit in life.numbers.addictions:
        is_clean = mark("clean", habit) in life.conditions
        if life.habits[mark("doses", habit)] != "none" and not is_clean:
            addiction.dose(life, habit, habit.level)


def forecast(party: Mapping[int, Life], life: Life, lessons: tuple[Lesson, ...]) -> Forecast:
    _usual_minuses(life)
    timetable = Timetable(party, {id_: max(0, _hours(each).total) for id_, each in party.items()})
    sessions, classes = timetable.sessions[life.id], timetable.classes[life.id]
    hours = _hours(life).plus(*(Part(f"Teaching {c.name}", -n) for c, n in classes.items()))
    hours = hours.plus(Part("No fewer than none", max(0, -hours.total)))
    outlooks = [_outlook(life, lesson, sessions) for lesson in lessons]
    notes = list(_notes(life, sessions, hours.total))
    arrivals = _arrivals(party, life)
    return Forecast(hours, [_dated(life, outlook, arrivals) for outlook in outlooks], notes)


def _dated(
    life: Life, outlook: LessonForecast, arrivals: dict[tuple[str, int], int]
) -> LessonForecast:
    if not (ref := lesson_ref(life.rulebook, outlook.lesson)):
        return outlook
    target = outlook.lesson.target
    to_next = arrivals.get((ref.id, outlook.next_level))
    to_target = None if target is None else arrivals.get((ref.id, target))
    warning = outlook.warning
    if outlook.hours and to_next is None and not warning:
        warning = "At this pace, points are lost about as fast as they are earned."
    return replace(outlook, days_to_next=to_next, days_to_target=to_target, warning=warning)
