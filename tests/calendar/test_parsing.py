from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendar_app.presets import load_preset
from rules.errors import Refusal
from tests.calendar.worlds import GREGORIAN, ISLAND

RIVERISH = load_preset("riverish")
TODAY = RIVERISH.day_number(3031, 104)


@pytest.mark.parametrize(
    ("typed", "year", "day_of_year"),
    [
        ("Winter 12, 3031", 3031, 104),
        ("12 winter 3030", 3030, 104),
        ("  WINTER\N{NO-BREAK SPACE}12 ", 3031, 104),
        ("the 1st of Spring, 3,032", 3032, 184),
        ("12-winter-3031", 3031, 104),
        ("Winter 12,3031", 3031, 104),
        ("Winter 12,117", 117, 104),
        ("Winter 12, 3031.", 3031, 104),
        ("Winter 12, −5", -5, 104),
        ("Marvutasha Vriddi 2", 3031, 94),
        ("summer", 3031, 275),
        ("day 104", 3031, 104),
        ("Day 1 of 3040", 3040, 1),
        ("day 12 of Winter", 3031, 104),
        ("Day of Eternity", 3031, 92),
        ("The Day of The World, 3029", 3029, 183),
        ("dancing flame 12", 12, 274),
        ("+30", 3031, 134),
        ("+1,000", 3034, 9),
        ("− 104 days", 3030, 365),
        ("Tomorrow", 3031, 105),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, year, day_of_year):
    assert RIVERISH.parse(typed, TODAY) == RIVERISH.day_number(year, day_of_year)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Winter 91", "The days of Winter run from 1 to 90."),
        ("Winter 0", "run from 1 to 90"),
        ("Winter 3031", "run from 1 to 90"),
        ("Day of Death 2, 3031", "only one day"),
        ("day 366", "run from 1 to 365"),
        ("Wintr 12", "Did you mean Winter?"),
        ("Winter 1, 1000000", "999,999"),
        ("+99999999999", "999,999"),
        *(
            (unclear, "Write the date like “Winter 12, 3031”")
            for unclear in ["", "104", "3031-04-12", "Winter 1 2 3", "Winter 1.5", "9" * 5000]
        ),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        RIVERISH.parse(typed, TODAY)


def test_a_leap_festival_is_only_in_its_years():
    assert ISLAND.parse("drowned bell, 4", 0) == ISLAND.day_number(4, 12)
    with pytest.raises(Refusal, match="no Drowned Bell in the year 5"):
        ISLAND.parse("drowned bell, 5", 0)


@given(st.sampled_from([RIVERISH, GREGORIAN, ISLAND]), st.integers(-(10**7), 10**7))
def test_every_date_that_is_shown_can_be_typed_back(calendar, day):
    assert calendar.parse(str(calendar.date(day)), today=0) == day


@given(st.lists(st.sampled_from(["winter", "day", "12", "-", ",", " ", "²"]) | st.text(max_size=3)))
def test_no_text_does_worse_than_a_refusal(pieces):
    with suppress(Refusal):
        assert RIVERISH.parse("".join(pieces), TODAY) in RIVERISH.all_days
