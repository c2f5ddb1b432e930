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
        ("Winter 12, 3031 RC1", 3031, 104),
        ("12 Winter 28 Ona Tengu", 3031, 104),
        ("Day of Death, 23,467 Sottle", 3031, 365),
        ("day 5 of 118 Church", 3032, 5),
        ("Winter 12, Year of the Goat", 3030, 104),
        ("Spring 1 in the year of the Dwarf Cub", 3036, 184),
        ("the Year of the Monkey", 3032, 1),
        ("until the start of next season", 3031, 184),
        ("end of the season", 3031, 182),
        ("the end of next season", 3031, 273),
        ("end of next Autumn", 3032, 91),
        ("by the end of the year", 3031, 365),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, year, day_of_year):
    assert parse_day(RIVERISH, typed, TODAY) == RIVERISH.day_number(year, day_of_year)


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
        ("Winter 12, 0 Redknight", "Redknight begins with its year 1"),
        ("next Winter 12, 3030", "Winter 12, 3030 does not come again"),
        ("next Winter 91", "run from 1 to 90"),
        ("end of the month", "Winter is not a month"),
        *(
            (unclear, "Write the date like “Winter 12, 3031”")
            for unclear in ["", "104", "3031-04-12", "Winter 1 2 3", "Winter 1.5", "9" * 5000]
        ),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_day(RIVERISH, typed, TODAY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2025-03-04", date(2025, 3, 4)),
        ("Tuesday, March 4, 2025", date(2025, 3, 4)),
        ("next February 29", date(2028, 2, 29)),
        ("end of the month", date(2025, 2, 28)),
    ],
)
def test_an_earthly_date_is_read_too(typed, meant):
    assert parse_day(GREGORIAN, typed, date(2025, 2, 3).toordinal() - 1) == meant.toordinal() - 1


def test_a_weekday_that_contradicts_its_date_is_refused():
    with pytest.raises(Refusal, match="March 4, 2025 is Tuesday, not Friday"):
        parse_day(GREGORIAN, "Friday, March 4, 2025", 0)


@pytest.mark.parametrize("name", ["End of Days", "Next Harvest", "Net", "Kings"])
def test_the_name_of_a_period_comes_before_any_other_meaning(name):
    calendar = ISLAND.but(periods=[{"name": "Ebb", "days": 9}, {"name": name, "days": 9}])
    assert parse_day(calendar, f"{name} 3, 1", 0) == parse_day(calendar, f"3 {name}", 0) == 11


def test_a_leap_festival_is_only_in_its_years():
    assert parse_day(ISLAND, "drowned bell, 4", 0) == ISLAND.day_number(4, 12)
    with pytest.raises(Refusal, match="no Drowned Bell in the year 5"):
        parse_day(ISLAND, "drowned bell, 5", 0)


@given(st.sampled_from([RIVERISH, GREGORIAN, ISLAND]), st.integers(-(10**7), 10**7))
def test_every_date_that_is_shown_can_be_typed_back(calendar, day):
    assert parse_day(calendar, str(calendar.date(day)), from_day=0) == day


PIECES = ["winter", "day", "12", "-", ",", " ", "²", "next ", "end of ", " rc1", " year of the cat"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)))
def test_no_text_does_worse_than_a_refusal(pieces):
    with suppress(Refusal):
        assert parse_day(RIVERISH, "".join(pieces), TODAY) in RIVERISH.all_days
