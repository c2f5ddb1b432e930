"""Calendars at the stated limits."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from calendar_app.arithmetic import Calendar
from calendar_app.events import agenda
from calendar_app.models import Event
from calendar_app.schema import Period
from campaign.models import Member
from tests.calendar_app.test_agenda import put
from tests.downtime.advancing.test_changing_calendar import take
from tests.factories import client_for


def rare(*every):
    """Years of one day, and ten festivals that hardly ever come."""
    leap = {"kind": "festival", "days": 0, "leaps": [{"every": every}]}
    festivals = [{"name": f"Rare {letter}", **leap} for letter in "ABCDEFGHIJ"]
    return Calendar(name="Tiny", periods=[{"name": "Day", "days": 1}, *festivals])


@pytest.mark.slow
def test_the_largest_calendar_comes_through_the_editor(desk):
    leaps = [{"every": [4]}, *({"every": [n], "days": -1} for n in (5, 7, 11, 13))]
    described = {"summary": "月" * 2_000}
    largest = Calendar(
        name="Largest",
        periods=[{"name": f"P{n}x", "days": 4, "leaps": leaps, **described} for n in range(399)]
        + [{"name": "Last", "days": 5}],
        week={"days": [f"W{n}x" for n in range(100)]},
        moons=[{"name": f"M{n}x", "cycle": 10 + n} for n in range(50)],
        eras=[{"name": f"E{n}x", "begins": n} for n in range(200)],
        name_cycles=[{"name": f"C{n}x", "names": ["a", "b"]} for n in range(20)],
    )
    take(largest, largest.default_day)
    sent = urlencode(desk.fields() | {"name": "Renamed"})
    kind = "application/x-www-form-urlencoded"
    desk.confirm(desk.client.post(desk.url("edit"), sent, content_type=kind, follow=True))
    assert desk.today.calendar.model_dump() == largest.model_dump() | {"name": "Renamed"}


@pytest.fixture
def lengths_asked(monkeypatch):
    """The years for which a period's length was worked out."""
    years, length = set(), Period.length

    def counting(period, year):
        years.add(year)
        return length(period, year)

    monkeypatch.setattr(Period, "length", counting)
    return years


@pytest.mark.parametrize("repeats", ["yearly", "monthly"])
def test_the_years_between_two_rare_days_cost_nothing(table, lengths_asked, repeats):
    calendar = rare(400_000)
    day = calendar.day_number(400_000, 11)
    take(calendar, day + 1)
    put(table.dm, "Jubilee", day, repeats=repeats)

    assert "Jubilee" in client_for(table.player).get(table.campaign.get_absolute_url()).text

    [coming] = agenda.coming(Member.objects.get(pk=table.player.pk))
    assert str(calendar.date(coming.day)) == f"Rare {'J' if repeats == 'yearly' else 'A'}, 800000"
    assert len(lengths_asked) < 100


def test_the_search_for_a_day_that_exceptions_keep_away_is_given_up(table, lengths_asked):
    calendar = rare(2, 2, 500_000)
    day = calendar.day_number(500_000, 2)
    take(calendar, day + 20)
    put(table.dm, "Jubilee", day, repeats="yearly")
    client = client_for(table.dm)
    for route in ("campaign_home", "calendar:events", "calendar:advance"):
        assert client.get(reverse(route, args=[table.campaign.pk])).status_code == 200
    assert client.get(Event.objects.get().get_absolute_url()).status_code == 200
    assert len(lengths_asked) < 200


def test_events_share_the_work_of_laying_out_a_year(monkeypatch):
    """An event of 3,650 days reaches back over as many of these years."""
    calendar, asked, length = rare(400_000), [], Period.length
    monkeypatch.setattr(Period, "length", lambda *args: asked.append(1) or length(*args))
    events = [Event(pk=n, day=0, days=3_650, repeats="yearly") for n in range(5)]
    assert len(agenda.touching(calendar, events, 5_000, 5_000)) == 5 * 3_650
    assert len(asked) < 2 * 3_650 * len(calendar.periods)
