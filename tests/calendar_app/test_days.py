from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from calendar_app import clock, time_of_day
from campaign.models import Campaign
from characters.belongings.services import transfer
from downtime.advancing import services
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.rolls.services import roll
from tests.calendar_app.test_agenda import put
from tests.calendar_app.test_events import url
from tests.calendar_app.worlds import GREGORIAN, ISLAND
from tests.factories import client_for, form, make_character


def busy_day(member, name):
    character = make_character(member, name, skills="Singing 2")
    attempt = Attempt(what="skill:singing")
    roll(member, uuid4(), character=character, attempt=attempt, dice=FixedDice(2, 20))
    transfer(member, uuid4(), character=character, amount=500, reason=f"{name} busked")


def use(calendar):
    Campaign.objects.update(calendar=calendar.model_dump(mode="json"), day=0)


def test_a_day_tells_only_what_the_viewer_may_know_of_it(table):
    busy_day(table.player, "Lira")
    busy_day(table.dm, "Assassin")
    client, today = client_for(table.other), url(table, "day", table.campaign.day)
    assertContains(client_for(table.dm).get(today), "Assassin busked")
    assertContains(client.get(today), "Lira busked")
    assertContains(client.get(today), "Singing")
    assertNotContains(client.get(today), "Assassin")
    assertNotContains(client.get(url(table, "day", table.campaign.day + 1)), "Lira")
    Campaign.objects.update(open_sheets=False)
    assertNotContains(client.get(today), "busked")


def test_busier_days_take_no_more_queries(table):
    client, day = client_for(table.dm), table.campaign.day
    addresses = [url(table, "day", day), url(table, "period", day)]
    addresses += [url(table, "year"), url(table, "events")]

    def queries_with(*names):
        for name in names:
            busy_day(table.player, name)
            put(table.player, name, day, repeats="ten-daily")
            put(table.player, name, day - 1)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(address).status_code for address in addresses} == {200}
        return len(queries)

    assert queries_with("Lira") == queries_with("Bram", "Cass", "Dun")


def test_a_sacred_day_is_found_by_name_and_gives_its_effects(table):
    found = client_for(table.player).get(url(table, "find_day"), {"date": "death"}, follow=True)
    assertRedirects(found, url(table, "day", table.campaign.day + 365 - 104))
    assertContains(found, "Nothing heals")


@pytest.mark.parametrize("route", ["day", "period"])
def test_the_pages_reach_the_ends_of_the_calendar_and_no_further(table, route):
    client, days = client_for(table.dm), clock.calendar_of(table.campaign).all_days
    edges = [days[0] - 1, days[0], days[-1], days[-1] + 1]
    statuses = [client.get(url(table, route, day)).status_code for day in edges]
    assert statuses == [404, 200, 200, 404]


def test_every_view_agrees_on_the_weekday_and_a_festival_has_none(table):
    use(ISLAND)
    client = client_for(table.player)
    # Ebb has ten days, so the day after Slack Water is the eleventh of the three-day week.
    year = client.get(url(table, "year")).context["layout"].period_layouts[2]
    for period_layout in (year, client.get(url(table, "period", 11)).context["period_layout"]):
        assert [cell and cell.date.day for cell in period_layout.rows[0]] == [None, 11, 12]
        assert period_layout.weekdays[1] == "Sail"
    assertContains(client.get(url(table, "day", 11)), "Sail")
    assertContains(client.get(url(table, "reading"), {"date": "Flood 1 1"}), "Sail")
    for weekday in ISLAND.week.days:
        assertNotContains(client.get(url(table, "day", 10)), f"· {weekday}")


def test_the_dm_sets_the_time_for_everyone(table):
    client_for(table.dm).post(url(table, "set_time"), form(part=3, day=table.campaign.day))
    for address in (url(table, "year"), url(table, "day", table.campaign.day)):
        assertContains(client_for(table.spectator).get(address), "<b>Noon</b>")


def test_an_advance_arrives_at_dawn_and_its_undo_returns_to_the_hour_it_left(table):
    def hour():
        return time_of_day.now(Campaign.objects.get()).hour

    time_of_day.set_time(table.dm, uuid4(), part=5)
    for _ in range(2):
        advance = services.advance(table.dm, uuid4(), days=1).advance
        assert hour() == "Dawn"
        time_of_day.set_time(table.dm, uuid4(), part=4)
        assert hour() == "Mid-afternoon"
        services.undo_advance(table.dm, uuid4(), advance_id=advance.pk)
        assert hour() == "Sunset"


def test_a_tap_on_yesterdays_page_does_not_set_todays_time(table):
    stale = form(part=8, day=table.campaign.day - 1)
    assertContains(client_for(table.dm).post(url(table, "set_time"), stale), "was not set")
    assert time_of_day.now(table.campaign).number == 1


def convert(table, number, count):
    return client_for(table.player).get(url(table, "convert"), {"number": number, "count": count})


@pytest.mark.parametrize(
    ("number", "count"),
    [(3079, "RC2"), ("23,467", "Sottle"), (117, "Church"), (28, "Ona Tengu"), (12, "Redknight")],
)
def test_any_count_converts_to_all_the_others(table, number, count):
    page = convert(table, number, count)
    for text in ["Year of the Cat · 3031", "5273", "7452", "Sabertooth"]:
        assertContains(page, text)


@pytest.mark.parametrize(
    ("calendar", "number", "count", "answer"),
    [
        (ISLAND, 4, "Kings", "Gull · 1"),
        (ISLAND, 0, "Kings", "Kings begins with its year 1."),
        (ISLAND, 13, "Kings", "Kings ends with its year 12."),
        (GREGORIAN, 0, "", "no year 0"),
        (GREGORIAN, "Cat", "", "whole number"),
    ],
)
def test_a_count_skips_a_missing_year_zero_and_knows_its_ends(
    table, calendar, number, count, answer
):
    use(calendar)
    assertContains(convert(table, number, count), answer)
