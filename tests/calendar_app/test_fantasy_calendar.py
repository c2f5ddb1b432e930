import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendar_app.presets import load_preset
from rules.errors import Refusal
from tests.calendar_app.exports import exactly, fc_event, fc_export, read

EARTH = read(fc_export())
CHRISTMAS = exactly("Month", 11), exactly("Day", 25)


def leap_day(**fields):
    return {"leap_days": [{"name": "Revel", "timespan": 0, "interval": "1"} | fields]}


@pytest.mark.parametrize("calendar", [EARTH.calendar, load_preset("gregorian")])
@given(real=st.dates())
def test_the_imported_and_the_shipped_gregorian_agree_with_pythons(calendar, real):
    date = calendar.date(real.toordinal() - 1)
    assert (date.weekday, str(date)) == (f"{real:%A}", f"{real:%B} {real.day}, {real.year}")


def test_the_shipped_moon_is_new_at_an_eclipse():
    eclipse = datetime.date(2024, 4, 8).toordinal() - 1
    assert load_preset("gregorian").date(eclipse).moons == {"Moon": "new"}


def test_today_is_the_files_epoch():
    assert (EARTH.calendar.default_day, EARTH.losses) == (738186, ())


def test_an_epoch_that_disagrees_is_reported():
    [loss] = read(fc_export(today={"year": 1, "timespan": 0, "day": 3, "epoch": 7})).losses
    assert "counts 7 days up to its current date, and Tenday 2" in loss


def test_with_a_year_zero_everything_counts_from_it():
    cycles = {"data": [{"names": ["Ox", "Owl", "Eel"], "length": 2, "offset": 2}]}
    today = {"year": 1, "timespan": 0, "day": 1, "epoch": 366}
    imported = read(fc_export(settings={"year_zero_exists": True}, today=today, cycles=cycles))
    calendar = imported.calendar
    assert (calendar.date(calendar.day_number(0, 1)).weekday, imported.losses) == ("Monday", ())
    assert [calendar.year_name(year) for year in range(5)] == ["Owl", "Owl", "Eel", "Eel", "Ox"]


@pytest.mark.parametrize(("after", "day_of_year"), [(0, 1), (31, 32)])
def test_a_yearly_leap_day_outside_the_week_is_a_festival(after, day_of_year):
    calendar = read(fc_export(year_data=leap_day(intercalary=True, day=after))).calendar
    date = calendar.date(calendar.day_number(5, day_of_year))
    assert (str(date), date.weekday, len(calendar.days_of(5))) == ("Revel, 5", None, 366)


def test_a_month_may_come_every_few_years():
    timespans = [{"name": "Long", "length": 9}, {"name": "Rare", "length": 2, "interval": 3}]
    calendar = read(fc_export(year_data={"timespans": timespans, "leap_days": []})).calendar
    assert [len(calendar.days_of(year)) for year in (2, 3, 4)] == [9, 11, 9]


def test_a_leap_rule_that_cannot_be_kept_is_named():
    assert "simplified" in read(fc_export(year_data=leap_day(interval="7,4"))).losses[0]
    with pytest.raises(Refusal, match="“Revel” has the interval “often”"):
        read(fc_export(year_data=leap_day(interval="often")))


def test_an_era_ends_when_the_next_begins():
    eras = [
        {"name": name, "date": {"year": year}, "settings": {"restart": True}}
        for name, year in (("Kings", 1), ("Republic", 10))
    ]
    calendar = read(fc_export(eras=eras)).calendar
    last = calendar.days_of(9)[-1]
    assert [calendar.date(day).eras for day in (last, last + 1)] == [{"Kings": 9}, {"Republic": 1}]


@pytest.mark.parametrize(
    ("event", "first", "repeats"),
    [
        (fc_event("A", *CHRISTMAS), "December 25, 2022", "yearly"),
        (fc_event("A", exactly("Day", 29), exactly("Month", 1)), "February 29, 2020", "yearly"),
        (fc_event("A", exactly("Year", 800), *CHRISTMAS), "December 25, 800", "never"),
        (fc_event("A", exactly("Date", 1582, 9, 15)), "October 15, 1582", "never"),
        (fc_event("A", date=[2019, 5, 23]), "June 23, 2019", "never"),
        (fc_event("A", exactly("Day", 13)), "January 13, 2022", "monthly"),
        (fc_event("A", exactly("Weekday", "Monday")), "January 3, 2022", "weekly"),
    ],
)
def test_conditions_become_a_first_day_and_a_repeat(event, first, repeats):
    imported = read(fc_export(event))
    [only] = imported.events
    assert (str(imported.calendar.date(only.day)), only.repeats) == (first, repeats)
    assert not only.hidden


@pytest.mark.parametrize(
    "conditions",
    [
        [["Season", "15", ["1"]]],
        [CHRISTMAS[0], ["||"], CHRISTMAS[1]],
        [["!", [CHRISTMAS[0]]], ["&&"], CHRISTMAS[1]],
    ],
)
def test_an_event_with_any_other_rule_is_named_and_not_guessed(conditions):
    imported = read(fc_export({"name": "Feast", "data": {"conditions": conditions}}))
    assert not imported.events
    assert "“Feast”" in imported.losses[0]


@pytest.mark.parametrize(
    ("event", "export"),
    [
        ({"settings": {"hide": True}}, {}),
        ({"settings": {"hide_full": True}}, {}),
        ({}, {"settings": {"hide_events": True}}),
        ({"date": [2023, 0, 1]}, {"settings": {"only_reveal_today": True}}),
        (
            {"category": "dark-plots"},
            {"categories": [{"id": 0, "name": "Dark Plots", "category_settings": {"hide": True}}]},
        ),
    ],
)
def test_a_hidden_event_stays_hidden(event, export):
    assert read(fc_export(fc_event("Plot", *CHRISTMAS, **event), **export)).events[0].hidden


@pytest.mark.parametrize("name", ["Тайны", "🔒", ""])
def test_a_hidden_category_with_an_empty_id_hides_its_events_and_no_others(name):
    categories = [{"id": "", "name": name, "category_settings": {"hide": True}}]
    events = [fc_event("Plot", *CHRISTMAS, category=key) for key in ("", None, -1, "feasts")]
    imported = read(fc_export(*events, categories=categories))
    assert [event.hidden for event in imported.events] == [True, False, False, False]


def test_a_hidden_moon_is_not_put_on_show():
    imported = read(fc_export(moons=[{"name": "Nuit", "cycle": 9, "hidden": True}]))
    assert not imported.calendar.moons
    assert "“Nuit”" in imported.losses[0]
