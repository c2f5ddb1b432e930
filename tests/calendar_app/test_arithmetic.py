"""Any calendar, against counting its days one by one."""

import datetime
from itertools import accumulate
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from calendar_app.arithmetic import Calendar
from rules.errors import Refusal
from tests.calendar_app.worlds import GREGORIAN, ISLAND, MONTHS, WEEKDAYS

leaps = st.fixed_dictionaries(
    {
        "days": st.integers(1, 3),
        "every": st.lists(st.integers(1, 3), min_size=1, max_size=3).map(
            lambda factors: list(accumulate(factors, mul))
        ),
        "offset": st.integers(-5, 5),
    }
)
periods = st.fixed_dictionaries(
    {"days": st.integers(0, 4), "leaps": st.lists(leaps, max_size=2), "in_week": st.booleans()}
)


@st.composite
def calendars(draw):
    shrinking = {"days": 3, "leaps": [draw(leaps) | {"days": -2}]}
    drawn = draw(st.permutations([shrinking, *draw(st.lists(periods, max_size=3))]))
    return Calendar(
        name="Any",
        periods=[period | {"name": name} for period, name in zip(drawn, "ABCD", strict=False)],
        year_zero=draw(st.booleans()),
        week={"days": list("VWXYZ"), "offset": draw(st.integers(0, 4))},
    )


def days_in(calendar, count):
    """Each day of a year, where `count` numbers the years through a year 0."""
    year = count if count > 0 or calendar.year_zero else count - 1
    days = []
    for period in calendar.periods:
        length = period.days
        for leap in period.leaps:
            matches = [every for every in leap.every if (count - leap.offset) % every == 0]
            length += leap.days if len(matches) % 2 else 0
        days += [(period, day + 1) for day in range(length)]
    return [(year, index + 1, *day) for index, day in enumerate(days)]


@given(calendars())
def test_dates_and_weekdays_agree_with_counting_on_both_sides_of_year_one(calendar):
    before = [day for count in range(-20, 1) for day in days_in(calendar, count)]
    after = [day for count in range(1, 21) for day in days_in(calendar, count)]
    weekday = calendar.week.offset - sum(period.in_week for _, _, period, _ in before)
    for day, (year, day_of_year, period, day_of_period) in enumerate(before + after, -len(before)):
        date = calendar.date(day)
        assert (date.year, date.day_of_year) == (year, day_of_year)
        assert (date.period, date.day_of_period) == (period.name, day_of_period)
        assert date.weekday == ("VWXYZ"[weekday % 5] if period.in_week else None)
        assert calendar.day_number(year, day_of_year) == day
        weekday += period.in_week


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(real):
    date = GREGORIAN.date(real.toordinal() - 1)
    assert str(date) == f"{list(MONTHS)[real.month - 1]} {real.day}, {real.year}"
    assert date.weekday == WEEKDAYS[real.weekday()]


@pytest.mark.parametrize("year", [1900, 2000, 2023, 2024])
def test_a_leap_rule_has_exceptions_to_its_exceptions(year):
    assert len(GREGORIAN.days_of(year)) == datetime.date(year, 12, 31).timetuple().tm_yday


def test_without_a_year_zero_year_one_follows_minus_one():
    assert ISLAND.date(ISLAND.day_number(1, 1) - 1).year == -1
    assert ISLAND.day_number(1, 1) - ISLAND.day_number(-1, 1) == 32
    with pytest.raises(Refusal, match="no year 0"):
        ISLAND.day_number(0, 1)


def test_an_era_lasts_through_its_last_day():
    last = ISLAND.days_of(9)[-1]
    assert ISLAND.date(last).eras == {"Kings": 12}
    assert ISLAND.date(last + 1).eras == {"Republic": 1}


def test_the_week_waits_during_a_festival_outside_it():
    assert [ISLAND.date(day).weekday for day in (9, 10, 11)] == ["Net", None, "Sail"]


def test_a_week_may_restart_with_every_period():
    calendar = Calendar(**GREGORIAN.model_dump() | {"week": {"days": WEEKDAYS, "restarts": True}})
    assert [calendar.date(day).weekday for day in (30, 31)] == ["Wednesday", "Monday"]


def test_a_moon_goes_through_its_phases_before_day_zero_too():
    phases = [ISLAND.date(day).moons["Pearl"] for day in (-6, -2, 2, 4, 6)]
    assert phases == ["new", "full", "new", "first quarter", "full"]


def test_a_name_may_last_several_years():
    names = [ISLAND.year_name(year) for year in (-2, -1, 1, 2, 3)]
    assert names == ["Seal", "Seal", "Gull", "Gull", "Seal"]


@pytest.mark.parametrize(
    "calendar", [GREGORIAN, Calendar(**ISLAND.model_dump() | {"year_zero": 1})]
)
def test_time_ends_after_999999_years_either_way(calendar):
    first, last = calendar.all_days[0], calendar.all_days[-1]
    assert (calendar.date(first).year, calendar.date(last).year) == (-999_999, 999_999)
    for beyond in (first - 1, last + 1):
        with pytest.raises(Refusal, match="999,999"):
            calendar.date(beyond)


def test_the_longest_calendar_fits_the_database_column():
    days = Calendar(name="Long", periods=[{"name": "Age", "days": 2000}]).all_days
    assert max(-days.start, days.stop) < 2**31


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"periods": [{"name": "A", "days": 0}]}, "at least one day"),
        ({"periods": [{"name": "A", "days": 1500}, {"name": "B", "days": 501}]}, "at most 2,000"),
        ({"periods": [{"name": "A", "days": 1}, {"name": "a", "days": 1}]}, "two periods"),
        ({"periods": [{"name": "A", "days": 1, "leaps": [{"every": [4, 10]}]}]}, "multiple"),
        ({"periods": [{"name": "A", "days": 1, "leaps": [{"days": -2, "every": [4]}]}]}, "lose"),
        ({"eras": [{"name": "A", "begins": 5, "ends": 4}]}, "ends before it begins"),
        ({"start": {"year": 0}}, "the start is not a date"),
        ({"name": "Is\0land"}, "control character"),
        ({"version": 2}, "version"),
    ],
)
def test_an_impossible_calendar_is_rejected(change, fault):
    with pytest.raises(ValidationError, match=fault):
        Calendar(**ISLAND.model_dump() | change)
