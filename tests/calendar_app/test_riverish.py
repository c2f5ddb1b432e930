"""The Riverish calendar, against the rulebook's own figures."""

import pytest

from calendar_app.arithmetic import Calendar
from calendar_app.presets import load_preset
from rules.errors import Refusal

RIVERISH = load_preset("riverish")


def on(year, day_of_year, plus=0):
    return RIVERISH.date(RIVERISH.day_number(year, day_of_year) + plus)


@pytest.mark.parametrize(
    ("day_of_year", "written", "accent"),
    [
        (1, "Day of New Beginnings", "sacred"),
        (2, "Autumn 1", "autumn"),
        (91, "Autumn 90", "autumn"),
        (92, "Day of Eternity", "sacred"),
        (93, "Winter 1", "winter"),
        (155, "Winter 63", "winter"),
        (183, "Day of the World", "sacred"),
        (184, "Spring 1", "spring"),
        (274, "Day of the Dancing Flame", "sacred"),
        (364, "Summer 90", "summer"),
        (365, "Day of Death", "sacred"),
    ],
)
def test_four_seasons_lie_between_five_sacred_days(day_of_year, written, accent):
    date = on(3031, day_of_year)
    assert (str(date), date.accent) == (f"{written}, 3031", accent)


def test_a_sacred_day_is_not_skipped():
    assert [on(3031, 91, plus).period for plus in range(3)] == [
        "Autumn",
        "Day of Eternity",
        "Winter",
    ]


def test_the_present_year_has_nine_numbers():
    assert on(3031, 1).eras == {
        "RC1": 3031,
        "RC2": 3079,
        "Samaqelian": 5273,
        "Sottle": 23467,
        "Sottle (short count)": 7465,
        "Durshi": 7452,
        "Church": 117,
        "Ona Tengu": 28,
        "Redknight": 12,
    }


def test_every_name_and_count_turns_on_the_first_day():
    assert on(3031, 365).year_name == "Year of the Cat"
    new_year = on(3031, 365, plus=1)
    assert (new_year.year, new_year.day_of_year, new_year.eras["Ona Tengu"]) == (3032, 1, 29)
    assert new_year.year_names == {
        "Riverish": "Year of the Monkey",
        "Ulvane": "Year of the Jackal",
        "Jeopard": "Year of the Panther",
    }


@pytest.mark.parametrize(
    ("year", "name"), [(3027, "Rat"), (3036, "Wolf"), (3037, "Rat"), (1, "Cat"), (-9, "Cat")]
)
def test_the_names_come_round_every_ten_years(year, name):
    assert on(year, 1).year_name == f"Year of the {name}"


def test_an_era_is_not_counted_before_it_begins():
    assert "Ona Tengu" not in on(3002, 365).eras
    assert on(3003, 1).eras["Ona Tengu"] == 0
    assert "Redknight" not in on(3019, 365).eras
    assert on(3020, 1).eras["Redknight"] == 1


def test_a_campaign_starts_on_the_first_day_of_3031():
    assert str(RIVERISH.date(RIVERISH.default_day)) == "Day of New Beginnings, 3031"


@pytest.mark.parametrize(
    ("year", "day_of_year", "field"),
    [(3031, 0, "day_of_year"), (3032, 366, "day_of_year"), (10**6, 1, "year")],
)
def test_a_date_that_does_not_exist_names_the_field_at_fault(year, day_of_year, field):
    with pytest.raises(Refusal) as refused:
        RIVERISH.day_number(year, day_of_year)
    assert refused.value.field == field


def test_it_is_stored_whole_and_with_its_version():
    stored = RIVERISH.model_dump(mode="json")
    assert stored["version"] == 1
    assert Calendar.model_validate(stored) == RIVERISH
