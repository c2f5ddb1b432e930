"""What a plan can be expected to bring, if today's hours and teachers stay as they are."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, inf

from rules.catalogue.rulebook import Rulebook
from rules.checks.under import Test
from rules.downtime.days import Life
from rules.downtime.forecast import Forecast, LessonForecast
from rules.downtime.plans import Place
from rules.systems.percentile.downtime import instruction
from rules.systems.percentile.downtime.timetable import Course, Timetable, free_hours, highest
from rules.values import Part, Value, counted, percent


def expected_tests(test: Test, gains: range, points: int) -> float:
    """Until the student has gained this many points, each of which makes the next test harder."""
    ahead: dict[int, float] = defaultdict(float)
    for gained in reversed(range(points)):
        passing = min(test.target.total - gained, test.sides - test.top_fails)
        each = passing / test.sides / len(gains)
        if each <= 0 or len(gains) == 1:
            return inf
        onward = sum(ahead[gained + gain] for gain in gains[1:])
        ahead[gained] = (1 + each * onward) / (each * (len(gains) - 1))
    return ahead[0]


def _days(book: Rulebook, course: Course, tests: float) -> int | None:
    if not course.hours or tests == inf:
        return None
    block = book.number("instruction_hours")
    if book.is_on("carry_spare_hours"):
        return max(1, ceil((tests * block - course.banked) / course.hours))
    first = max(1, ceil((block - course.banked) / course.hours))
    return first + round((tests - 1) * ceil(block / course.hours))


def _outlook(book: Rulebook, course: Course) -> LessonForecast:
    lesson, level, gains = course.lesson, course.level, instruction.gains(book)
    progress = f"{course.banked} of {book.number('instruction_hours')} hours"
    if wait := _days(book, course, 1):
        progress += f", next test in {counted(wait, 'day')}"
    warning = course.hitch or ("" if course.hours else "No hours are left for it.")
    outlook = LessonForecast(
        lesson, course.ref.name, course.hours, Value(), Fraction(), level + 1, None
    )
    outlook = replace(outlook, warning=warning, progress="" if course.is_finished else progress)
    if not (test := course.test()):
        return outlook
    to_next = _days(book, course, expected_tests(test, gains, 1))
    goal = min(lesson.target or 0, highest(course.ref))
    to_target = _days(book, course, expected_tests(test, gains, goal - level)) if goal else None
    if course.hours and (to_next is None or (goal and to_target is None)):
        warning = f"This teacher’s chance runs out at {max(0, level + test.target.total)}%."
    outlook = replace(outlook, target=test.target, chance=test.chance, warning=warning)
    return replace(outlook, days_to_next=to_next, days_to_target=to_target)


def _notes(life: Life, courses: list[Course]) -> Iterator[str]:
    book = life.game.rulebook
    if courses:
        gains = instruction.gains(book)
        each = percent(Fraction(1, len(gains)))
        yield f"A test that succeeds teaches 0 to {gains[-1]} points, with {each} for each."
    if fees := sum(course.hired.fee for course in courses if course.hired and course.hours):
        days = counted(life.state.money // fees, "day")
        yield f"Teachers cost {book.money(fees)} a day. The purse alone covers {days}."


def forecast(timetable: Timetable, life: Life, place: Place) -> Forecast:
    book, courses = life.game.rulebook, timetable.courses[life.who.id]
    timetable.draw_up()
    given = (course for course in timetable.everyones if course.teacher is life)
    hours = free_hours(book, place).plus(*(Part(f"Teaching {c.ref.name}", -c.hours) for c in given))
    outlooks = [_outlook(book, course) for course in courses]
    return Forecast(hours, outlooks, list(_notes(life, courses)))
