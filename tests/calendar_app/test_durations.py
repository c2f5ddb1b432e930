from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendar_app.parsing import parse_day
from calendar_app.presets import load_preset
from rules.errors import Refusal
from tests.calendar_app.worlds import GREGORIAN, ISLAND

RIVERISH = load_preset("riverish")
WINTER_12 = RIVERISH.day_number(3031, 104)


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("three ten-days", 30),
        ("a third-season", 30),
        ("a half season", 45),
        ("half a season", 45),
        ("two thirds of a season", 60),
        ("a ten day", 10),
        ("ten days", 10),
        ("ten tendays", 100),
        ("In twenty-one days.", 21),
        ("+2 ten-days", 20),
        ("3 days ago", -3),
        ("in three ten-days' time", 30),
        ("two days from now", 2),
        ("next season", 184 - 104),
        ("two seasons", 275 - 104),
        ("next sacred day", 183 - 104),
        ("next year", 366 - 104),
        ("a year", 365),
        ("a Great Cycle", 3650),
        ("next Winter 13", 1),
        ("next Winter 12", 365),
        ("next Day of Eternity", 365 - 12),
    ],
)
def test_a_due_date_is_read_in_the_words_of_the_river(typed, days):
    assert parse_day(RIVERISH, typed, WINTER_12) == WINTER_12 + days


def test_in_a_season_means_when_the_next_one_starts_however_soon():
    winter_89 = RIVERISH.day_number(3031, 181)
    assert parse_day(RIVERISH, "in a season", winter_89) == RIVERISH.day_number(3031, 184)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a month", date(2024, 2, 29)),
        ("next month", date(2024, 2, 1)),
        ("two weeks", date(2024, 2, 14)),
        ("next Wednesday", date(2024, 2, 7)),
        ("friday", date(2024, 2, 2)),
        ("a year", date(2025, 1, 31)),
    ],
)
def test_months_and_weeks_are_counted_as_their_calendar_has_them(typed, meant):
    assert parse_day(GREGORIAN, typed, date(2024, 1, 31).toordinal() - 1) == meant.toordinal() - 1


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("next month", "has no months"), ("9999 seasons", "too many"), ("9999999 years", "999,999")],
)
def test_a_distance_that_leads_nowhere_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_day(RIVERISH, typed, WINTER_12)


WORDS = ["next", "0", "7", "a", "half", "season", "month", "year", "ago", "sail", "drowned bell"]


@given(st.lists(st.sampled_from(WORDS), max_size=4), st.sampled_from([0, 104, -1]))
def test_no_distance_does_worse_than_a_refusal(words, place):
    with suppress(Refusal):
        assert parse_day(ISLAND, " ".join(words), ISLAND.all_days[place]) in ISLAND.all_days
