import json
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from calendar_app import clock
from calendar_app.models import Event
from calendar_app.presets import load_preset
from campaign.models import Campaign
from characters.models import Character
from tests.calendar_app.desk import Fields
from tests.calendar_app.exports import sc_export, sc_note
from tests.calendar_app.worlds import ISLAND
from tests.factories import client_for, form, make_character


@pytest.mark.parametrize("calendar", [load_preset("riverish"), load_preset("gregorian"), ISLAND])
def test_a_calendar_comes_through_the_forms_unchanged(desk, calendar):
    stored = {"calendar": calendar.model_dump(mode="json"), "day": calendar.default_day}
    Campaign.objects.update(**stored)
    assert "It is now" in desk.confirm(desk.propose()).text
    assert Campaign.objects.values("calendar", "day").get() == stored


def test_the_dm_sees_what_will_move_before_it_does(table, desk):
    day = table.campaign.day
    table.campaign.actions.create(kind="roll", key=uuid4(), day=day - 11)
    table.campaign.events.create(title="Fair", day=day + 10)
    table.campaign.events.create(title="Tryst", day=day, visibility="author")
    for name, birthday in (("Lira", "Winter 12"), ("Bram", "February 29")):
        character = make_character(table.player, name)
        data = character.data | {"details": {"birthday": birthday}}
        Character.objects.filter(pk=character.pk).update(data=data)

    review = desk.propose("gregorian", today="1 March 2024")
    for moved in ("Winter 1, 3031", "February 19, 2024", "Winter 22, 3031", "March 11, 2024"):
        assert moved in review.text
    assert "Lira’s birthday, Winter 12, becomes March 1" in review.text
    assert "Bram" not in review.text
    assert "Tryst" not in review.text
    assert str(desk.today) == "Winter 12, 3031"

    desk.confirm(review)
    assert (str(desk.today), desk.today.weekday) == ("March 1, 2024", "Friday")
    assert (desk.today.day, Event.objects.get(title="Fair").day) == (day, day + 10)


def test_the_moon_keeps_its_dates_when_the_days_are_renumbered(desk):
    desk.confirm(desk.propose("gregorian", today="April 8, 2024"))
    assert desk.today.moons == {"Moon": "new"}


def test_a_festival_is_added_in_its_place_without_javascript(desk):
    longer = desk.client.post(desk.url("edit_row"), desk.fields("plain") | {"section": "periods"})
    row = {"name": "Revel", "days": 1, "kind": "festival", "ORDER": 2}
    sent = Fields(longer).sent | {f"periods-12-{name}": text for name, text in row.items()}
    sent |= {"periods-11-DELETE": "on", "today": "day 31 of 7"}
    desk.confirm(desk.client.post(desk.url("edit"), sent, follow=True))
    assert (str(desk.today), len(desk.today.calendar.days_of(7))) == ("Revel, 7", 331)


def test_a_row_that_was_added_and_left_empty_is_ignored(desk):
    sent = desk.fields()
    for section in ("periods", "leaps", "moons", "eras", "name_cycles"):
        sent = Fields(desk.client.post(desk.url("edit_row"), sent | {"section": section})).sent
    assert "Today stays" in desk.client.post(desk.url("edit"), sent, follow=True).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"periods__0__days": "-3"}, "whole number from 0 to"),
        ({"periods__0__name": "march"}, "Two periods are called “march”"),
        ({"periods__0__days": "1999"}, "at most 2,000 days"),
        ({"leaps__0__period": "Febuary"}, "Did you mean February?"),
        ({"leaps__0__every": "4, 10"}, "multiple of the one before"),
        ({"leaps__0__every": "often"}, "Give years"),
        ({"leaps__0__days": "-29"}, "could lose more days than it has"),
        ({"moons__0__cycle": "0"}, "Cycle in days: Input should be greater than or equal to 1"),
        ({"today": "February 30, 2024"}, "run from 1 to 29"),
        ({"today": "March 3"}, "Give the year too"),
        ({"today": "March 3, 0"}, "no year 0"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(desk, typed, cause):
    answer = desk.propose("gregorian", **typed)
    assert cause in answer.text
    assert set(typed.values()) <= set(Fields(answer).sent.values())
    assert not answer.redirect_chain


def test_history_may_not_fall_off_the_end_of_time(table, desk):
    table.campaign.actions.create(kind="roll", key=uuid4(), day=table.campaign.day - 1)
    assert "would fall outside" in desk.propose(today="day 1 of -999999").text


def test_a_review_is_shown_again_if_the_date_has_moved(table, desk):
    review = desk.propose("gregorian", today="March 1, 2024")
    Campaign.objects.update(day=table.campaign.day + 1)
    again = desk.confirm(review)
    assert "has just changed" in again.text
    assert str(desk.today) == "Winter 13, 3031"
    desk.confirm(again)
    assert str(desk.today) == "March 2, 2024"


def test_an_import_brings_its_events_once_and_keeps_secrets(table, desk):
    fair = sc_note("Goose Fair", 2, 9, ownership={"default": 2})
    export = json.dumps(sc_export(fair, sc_note("Ambush", 2, 9), sc_note("Lost", 99))).encode()
    for _ in range(2):
        assert "“Lost”" in desk.upload(export).text
        desk.confirm(desk.propose("draft", today="Moon B 8, 1495", periods__0__days="35"))
    assert str(desk.today) == "Moon B 8, 1495"
    assert list(Event.objects.values_list("day", flat=True)) == [desk.today.day + 2] * 2
    seen = client_for(table.player).get(desk.url("events")).text
    assert ("Goose Fair" in seen, "Ambush" in seen) == (True, False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "world.json is not JSON"),
        (b"[]", "is not a calendar"),
        (b" " * (5 * 2**20 + 1), "larger than 5 MB"),
    ],
    ids=["empty", "pdf", "list", "huge"],
)
def test_a_bad_file_changes_nothing(desk, content, cause):
    assert cause in desk.upload(content).text
    assert desk.client.get(desk.url("review")).status_code == 302


def test_the_review_makes_no_more_queries_for_more_events(table, desk):
    desk.propose("gregorian")
    counts = []
    for name in ("Lira", "Bram"):
        make_character(table.player, name)
        Event.objects.bulk_create(
            Event(campaign=table.campaign, title="Fair", day=day) for day in range(10)
        )
        with CaptureQueriesContext(connection) as queries:
            desk.client.get(desk.url("review"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_new_campaign_may_be_gregorian(table):
    sent = form(name="Now", game="world-of-empire", preset="gregorian", start="4 Jul 1776")
    client_for(table.dm).post(reverse("new_campaign"), sent)
    today = clock.today(Campaign.objects.get(name="Now"))
    assert (str(today), today.weekday) == ("July 4, 1776", "Thursday")
