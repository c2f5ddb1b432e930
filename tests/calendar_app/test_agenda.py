from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendar_app.events import agenda
from calendar_app.events.repeats import beginnings
from calendar_app.models import Event
from calendar_app.presets import load_preset
from tests.calendar_app.worlds import GREGORIAN, ISLAND

RIVERISH = load_preset("riverish")


def put(member, title, day, **more):
    return member.campaign.events.create(author=member.user, title=title, day=day, **more)


def begins(calendar, first, last, **event):
    return list(beginnings(calendar, Event(**event), first, last))


@pytest.mark.parametrize("year", [3031, 3032, 3500])
def test_a_repeating_event_crosses_the_new_year_every_year(table, year):
    put(table.dm, "Vigil", RIVERISH.day_number(3030, 364), days=3, repeats="yearly")
    days = RIVERISH.days_of(year)
    touched = {
        day - days.start + 1
        for each in agenda.between(table.player, days[0], days[-1])
        for day in range(each.day, each.last_day + 1)
        if day in days
    }
    assert touched == {364, 365, 1}


def test_every_season_passes_over_the_sacred_days_and_every_sacred_day_over_the_seasons():
    year = RIVERISH.days_of(3031)
    for first, expected in [(13, [13, 104, 195, 286]), (1, [1, 92, 183, 274, 365])]:
        found = begins(RIVERISH, year[0], year[-1], day=year[first - 1], repeats="monthly")
        assert [day - year.start + 1 for day in found] == expected


def test_the_31st_of_a_shorter_month_is_its_last_day():
    days = [date(2024, *day).toordinal() - 1 for day in [(1, 31), (2, 29), (3, 31), (4, 30)]]
    assert begins(GREGORIAN, 0, 10**6, day=days[0], repeats="monthly", until=days[-1]) == days


def test_an_event_on_a_leap_festival_comes_only_in_its_years():
    bells = [ISLAND.day_number(year, 12) for year in (4, 8, 12)]
    assert begins(ISLAND, 0, ISLAND.days_of(13)[-1], day=bells[0], repeats="yearly") == bells


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(-40, 400))
def test_weekly_and_ten_daily_events_agree_with_counting(first, later):
    window = [first + timedelta(later + n) for n in range(60)]
    numbers = [day.toordinal() - 1 for day in (window[0], window[-1])]
    for repeats, step in [("weekly", 7), ("ten-daily", 10)]:
        counted = [d.toordinal() - 1 for d in window if d >= first and (d - first).days % step == 0]
        assert begins(GREGORIAN, *numbers, day=first.toordinal() - 1, repeats=repeats) == counted


@given(st.integers(-300, 100), st.integers(-300, 300))
def test_repeats_agree_with_trying_every_day_across_negative_years(first, start):
    origin = ISLAND.date(first)
    festivals = {"Slack Water", "Drowned Bell"}
    falls_on = {
        "yearly": lambda day: day.without_year == origin.without_year,
        "monthly": lambda day: (
            day.day_of_period == origin.day_of_period
            and (day.period in festivals) == (origin.period in festivals)
        ),
    }
    if origin.weekday:
        falls_on["weekly"] = lambda day: day.weekday == origin.weekday
    dates = [ISLAND.date(day) for day in range(max(first, start), start + 131)]
    for repeats, falls in falls_on.items():
        tried = [day.day for day in dates if falls(day)]
        assert begins(ISLAND, start, start + 130, day=first, repeats=repeats) == tried


def test_a_weekly_event_waits_with_the_week_for_a_festival():
    # Day 10 is Slack Water, which has no weekday.
    assert begins(ISLAND, 0, 20, day=0, repeats="weekly") == [0, 3, 6, 9, 13, 16, 19]


def test_each_member_has_only_their_own_agenda_in_one_query(table, django_assert_num_queries):
    day = table.campaign.day
    put(table.dm, "Ambush", day + 1, visibility="dm")
    put(table.player, "Gift", day + 2, visibility="author")
    put(table.player, "Fair", day + 3)
    for member, titles in [
        (table.dm, ["Ambush", "Fair"]),
        (table.player, ["Gift", "Fair"]),
        (table.other, ["Fair"]),
        (table.spectator, ["Fair"]),
    ]:
        with django_assert_num_queries(1):
            assert [each.title for each in agenda.between(member, day, day + 3)] == titles
        assert agenda.next_after(member, day).title == titles[0]


def test_an_event_under_way_is_coming_but_is_not_the_next(table):
    day = table.campaign.day
    put(table.dm, "Siege", day - 2, days=3)
    put(table.dm, "Over", day - 2, days=2)
    put(table.dm, "Stopped", day - 20, repeats="ten-daily", until=day - 1)
    assert [each.title for each in agenda.coming(table.player)] == ["Siege"]
    assert agenda.next_after(table.player, day) is None
