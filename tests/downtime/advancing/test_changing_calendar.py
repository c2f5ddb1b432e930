"""After a change of calendar, what was there still means what it meant."""

import json
from datetime import date
from uuid import uuid4

import pytest

from calendar_app.arithmetic import Calendar
from calendar_app.events import agenda
from calendar_app.models import Event, FormerCalendar
from campaign.models import Campaign, Member
from characters.audit import audit
from characters.files.services import import_character
from characters.models import Character
from downtime.reports.models import Report
from rules.character.state import Condition
from tests.calendar_app.exports import read, sc_export, sc_note
from tests.calendar_app.test_agenda import RIVERISH, put
from tests.calendar_app.worlds import GREGORIAN, ISLAND
from tests.characters.pages import fresh, visit
from tests.downtime.advancing.support import give, go, undo, url
from tests.factories import make_campaign, make_character

DEATH = len(RIVERISH.periods) - 1
LOST = "so they will stop"


def take(calendar, day):
    Campaign.objects.update(calendar=calendar.model_dump(mode="json"), day=day)


def gregorian(*day):
    return date(*day).toordinal() - 1


def times(member, first, last):
    member = Member.objects.get(pk=member.pk)
    return [(each.title, each.day) for each in agenda.between(member, first, last)]


def to_the_vale(desk, *notes, today="Moon B 8, 1495"):
    """Twelve months of 30 days with festivals between them, as in Harptos. Returns the review."""
    desk.upload(json.dumps(sc_export(*notes)).encode())
    review = desk.propose("draft", today=today)
    assert "It is now" in desk.confirm(review).text
    return review.text


def bring_back(desk):
    review = desk.propose(f"former-{FormerCalendar.objects.latest('pk').pk}")
    assert "It is now" in desk.confirm(review).text


def born(table, birthday):
    character = make_character(table.player)
    give(character, "details", "age", "20")
    give(character, "details", "birthday", birthday)
    return character


def age(character):
    return fresh(character).state.details["age"]


def test_a_replaced_calendar_comes_back_on_the_date_that_it_would_have_reached(table, desk):
    take(ISLAND, ISLAND.day_number(7, 3))
    desk.confirm(desk.propose("gregorian"))
    go(table.dm, 5)
    assert "Island" in desk.client.get(desk.url("edit")).text.partition("former-calendars")[2]

    bring_back(desk)

    assert str(desk.today) == "Ebb 8, 7"
    assert desk.today.calendar.but(start=ISLAND.start) == ISLAND
    assert [str(each) for each in FormerCalendar.objects.order_by("pk")] == ["Island", "Gregorian"]


def test_saving_the_same_calendar_keeps_no_copy(desk):
    desk.confirm(desk.propose())
    assert not FormerCalendar.objects.exists()


def test_another_campaigns_former_calendar_is_not_found(desk):
    act = make_campaign("Elsewhere").actions.create(kind="change_calendar", key=uuid4(), day=0)
    former = FormerCalendar.objects.create(action=act, calendar=ISLAND.model_dump(mode="json"))
    assert desk.client.get(desk.url("edit", f"former-{former.pk}")).status_code == 404


@pytest.mark.parametrize("visibility", ["everyone", "author"])
def test_an_event_of_every_season_keeps_its_rhythm_and_its_past(table, desk, visibility):
    start = table.campaign.day
    put(table.player, "Rent", start + 1, repeats="monthly", visibility=visibility)
    go(table.dm, 200)
    past = [("Rent", start + days) for days in (1, 92, 183)]
    assert times(table.player, start, start + 200) == past

    review = to_the_vale(desk, today="Moon B 28, 1495")

    assert times(table.player, start, start + 200) == past
    calendar = desk.today.calendar
    coming = [str(calendar.date(day)) for _, day in times(table.player, start + 201, start + 565)]
    # It last came 17 days ago, on Moon B 11.
    assert coming == ["Moon E 11, 1495", "Moon H 11, 1495", "Moon K 11, 1495", "Moon B 11, 1496"]
    assert ("Moon E 11, 1495 (in 74 days), then every season" in review) == (
        visibility == "everyone"
    )
    assert "every month" not in review


def test_the_review_says_when_a_rhythm_cannot_be_kept(table, desk):
    take(GREGORIAN, gregorian(2024, 3, 1))
    put(table.dm, "Rent", gregorian(2024, 3, 5), repeats="monthly")
    review = desk.propose("riverish", today="Winter 12, 3031").text
    assert "“Rent” repeats every month. From now on it will repeat every season." in review


def test_the_review_says_when_a_yearly_event_lands_on_a_leap_festival(table, desk):
    put(table.dm, "Fair", table.campaign.day + 1, repeats="yearly")
    review = to_the_vale(desk, today="Midsummer, 1496")
    assert "From now on it will repeat every year that has Moot." in review


def test_a_yearly_event_does_not_come_twice_in_a_month(table, desk):
    """Three years of 365 days are 15 days more than three of 360."""
    start = table.campaign.day
    take(Calendar(name="Short", periods=[{"name": "All", "days": 360}]), start)
    put(table.dm, "Tithe", start + 1, repeats="yearly")
    go(table.dm, 3 * 360 + 5)
    desk.confirm(desk.propose("riverish", today="Winter 12, 3031"))
    last = start + 1 + 3 * 360
    assert times(table.dm, last, last + 400) == [("Tithe", last), ("Tithe", last + 365)]


def test_old_reports_do_not_gain_the_holidays_of_a_file(table, desk):
    make_character(table.player)
    passed = go(table.dm, 30)
    to_the_vale(desk, sc_note("Goose Fair", 2, 0, repeats=3, ownership={"default": 2}))
    address = url(table, "reports:party", passed.pk)
    report = visit(table.player, address)
    assert (report.status, "Goose Fair" in report.text) == (200, False)
    assert "Goose Fair" not in visit(table.player, url(table, "journal:timeline")).text
    [(_, day)] = times(table.player, desk.today.day, desk.today.day + 366)
    assert str(desk.today.calendar.date(day)) == "Moon B 1, 1496"


def test_going_there_and_back_leaves_events_and_birthdays_as_they_were(table, desk):
    start, lira = table.campaign.day, born(table, "Spring 3")
    for repeats in ("monthly", "yearly", "ten-daily"):
        put(table.dm, repeats, start - 400, repeats=repeats)
    go(table.dm, 400)
    before = times(table.dm, start - 400, start + 2000)

    to_the_vale(desk)
    bring_back(desk)

    assert times(table.dm, start - 400, start + 2000) == before
    assert not Event.objects.exclude(past=None).exists()
    assert fresh(lira).state.details["birthday"] == "Spring 3"


def test_a_birthday_that_the_new_calendar_lacks_comes_when_it_would_have(table, desk):
    lira = born(table, "Winter 22")
    assert "Lira’s birthday, Winter 22, becomes Moon B 18" in to_the_vale(desk)
    go(table.dm, 9)
    assert age(lira) == "20"
    passed = go(table.dm, 1)
    assert age(lira) == "21"
    undo(table.dm, passed)
    assert age(lira) == "20"
    assert [faults for _, faults in audit()] == [[]]


def is_deadly(table, days):
    """Whether an advance stops for the Day of Death's rule on wounds, and in what words."""
    give(make_character(table.player), "conditions", "cut", Condition(name="Cut", heals_in=900))
    go(table.dm, days)
    return Report.objects.get().stop


def test_the_day_of_death_keeps_its_rules_under_another_name(table, desk):
    review = desk.propose(**{f"periods__{DEATH}__name": "Doomsday"}, today="Summer 90, 3031")
    assert LOST not in review.text
    desk.confirm(review)
    assert is_deadly(table, 3) == "It is Doomsday. Decide whether Lira’s wounds worsen: Cut."


def test_a_calendar_stored_by_the_first_release_gets_its_tags_before_a_rename(table, desk):
    stored = RIVERISH.model_dump(mode="json")
    for period in stored["periods"]:
        del period["tag"]
    Campaign.objects.update(calendar=stored)
    assert read(stored).calendar.periods == RIVERISH.periods
    desk.confirm(desk.propose(**{f"periods__{DEATH}__name": "Doomsday"}))
    assert desk.today.calendar.periods[DEATH].tag == "death"


def test_the_review_names_the_rules_that_are_lost_and_a_festival_can_take_them(table, desk):
    desk.upload(json.dumps(sc_export()).encode())
    review = desk.propose("draft").text
    assert ("Day of Eternity" in review, "Day of Death" in review, LOST in review) == (True,) * 3

    review = desk.propose("draft", periods__1__tag="death", today="Moon A 30, 1495")
    assert ("Day of Eternity" in review.text, "Day of Death" in review.text) == (True, False)
    desk.confirm(review)
    assert is_deadly(table, 3).startswith("It is Midwinter.")


def test_a_day_can_be_made_ordinary_and_keep_its_name(table, desk):
    review = desk.propose(**{f"periods__{DEATH}__tag": ""}, today="Summer 90, 3031")
    assert LOST in review.text
    desk.confirm(review)
    assert is_deadly(table, 3) == ""


@pytest.mark.parametrize("game", ["percentile", "the-game", "wildspace"])
def test_a_game_without_rules_for_days_is_not_told_of_them_and_keeps_the_tags(desk):
    assert "Has the rules of" not in desk.client.get(desk.url("edit")).text
    assert LOST not in desk.propose("gregorian").text
    desk.confirm(desk.propose())
    assert desk.today.calendar.periods == RIVERISH.periods


@pytest.mark.parametrize("game", ["world-of-empire", "the-game"])
@pytest.mark.parametrize(("year", "day"), [(2025, 28), (2028, 29), (2100, 28)])
def test_a_leap_day_birthday_comes_once_in_every_year(table, year, day):
    take(GREGORIAN, gregorian(year, 2, day - 1))
    lira = born(table, "February 29")
    go(table.dm, 1)
    assert age(lira) == "21"
    go(table.dm, 5)
    assert age(lira) == "21"


def test_someone_born_on_a_leap_festival_ages_on_its_eve_in_other_years(table):
    take(ISLAND, ISLAND.day_number(5, 10))
    lira = born(table, "Drowned Bell")
    go(table.dm, 1)
    assert age(lira) == "21"
    # To the end of year 8, which has the festival.
    go(table.dm, 20 + 31 + 31 + 32)
    assert age(lira) == "24"


@pytest.mark.parametrize(
    ("written", "kept", "remark"),
    [
        ("February 29", "February 29", ""),
        ("29 february", "February 29", "Its birthday, 29 february, is written as February 29."),
        ("Winter 12", "Winter 12", "Its birthday, Winter 12, is not in this calendar. A DM can "),
    ],
)
def test_the_birthday_in_a_character_file_is_read_in_the_campaigns_calendar(
    table, written, kept, remark
):
    take(GREGORIAN, gregorian(2025, 2, 1))
    stats = {stat.name: 10 for stat in table.campaign.system.rulebook.rolled_stats}
    file = {"format": 1, "rulebook": "world-of-empire", "name": "Leapling", "stats": stats}
    raw = json.dumps(file | {"details": {"Age": "20", "Birthday": written}}).encode()
    entry = import_character(table.dm, uuid4(), raw=raw, owner=table.player.user).entries.get()
    assert entry.character.state.details["birthday"] == kept
    assert entry.reason.removesuffix("correct it.") == remark
    go(table.dm, 30)
    assert age(Character.objects.get()) == ("21" if kept == "February 29" else "20")
