import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from campaign.models import Campaign
from tests.downtime.advancing.support import event, go, home, student, undo, url
from tests.factories import client_for, form


def test_unread_reports_are_one_card_until_they_are_marked_as_read(table):
    student(table.player)
    student(table.other, "Oren")
    go(table.dm, 20)
    latest = go(table.dm, 30)
    combined = home(table.player).context["combined"]
    assert (combined.days, [str(each.character) for each in combined.parts]) == (50, ["Lira"])
    assert combined.parts[0].summary.steps[0].before == 1
    client_for(table.player).post(url(table, "reports:mark_read", latest.pk), form())
    assertNotContains(home(table.player), "While you were away")
    assertContains(home(table.other), "While you were away")
    go(table.dm, 5)
    assert home(table.player).context["combined"].days == 5


def test_a_reminder_fires_again_after_rewinding(table):
    event(table, "Pay the ferryman", 4, is_reminder=True)
    step = go(table.dm, 9)
    assertContains(home(table.player), "fell due")
    undo(table.dm, step)
    assertNotContains(home(table.player), "fell due")
    assertContains(client_for(table.dm).get(url(table, "reports:party", step.pk)), "was undone")
    go(table.dm, 9)
    assertContains(home(table.player), "fell due", count=1)


def test_a_report_hides_npcs_private_sheets_and_secret_events(table):
    for member, name in ((table.player, "Lira"), (table.other, "Oren"), (table.dm, "Harl")):
        student(member, name)
    event(table, "Ambush", 2, visibility="dm")
    report = url(table, "reports:party", go(table.dm, 10).pk)

    def seen(member):
        text = client_for(member).get(report).text
        return [name for name in ("Lira", "Oren", "Harl", "Ambush") if name in text]

    assert seen(table.dm) == ["Lira", "Oren", "Harl", "Ambush"]
    assert seen(table.player) == ["Lira", "Oren"]
    Campaign.objects.update(open_sheets=False)
    assert (seen(table.player), seen(table.spectator)) == (["Lira"], [])


def test_the_dice_come_ten_days_at_a_time(table):
    lira, today = student(table.player), table.campaign.day
    dice = url(table, "reports:dice", go(table.dm, 25).pk, lira.pk)

    def days(start):
        page = client_for(table.player).get(dice, {"from": start})
        return [day.day - today for day in page.context["days"]]

    assert days("") == days("junk") == list(range(1, 11))
    assert days(today + 21) == [21, 22, 23, 24, 25]


def test_the_dice_of_several_advances_are_one_click_from_home_and_turn_like_one_book(table):
    lira, today = student(table.player), table.campaign.day
    first = url(table, "reports:dice", go(table.dm, 3).pk, lira.pk)
    undo(table.dm, go(table.dm, 5))
    second = url(table, "reports:dice", go(table.dm, 2).pk, lira.pk)
    client = client_for(table.player)
    assertContains(home(table.player), f'href="{first}"')
    assertContains(client.get(first), f'href="{second}?from={today + 4}">Later')
    assertContains(client.get(second), f'href="{first}?from={today + 1}"')
    assert not re.search(r"<a [^>]*>Later", client.get(second).text)


def test_summaries_load_no_dice_and_take_no_more_queries_for_more_reports(table):
    lira, client = student(table.player), client_for(table.dm)

    def queries():
        step = go(table.dm, 30)
        with CaptureQueriesContext(connection) as made:
            client.get(table.campaign.get_absolute_url())
            client.get(url(table, "reports:party", step.pk))
            client.get(url(table, "reports:of_character", lira.pk))
            client.get(url(table, "characters:history", lira.pk))
        assert not any("characters_leaf" in query["sql"] for query in made)
        return len(made)

    few = queries()
    for name in "ABC":
        student(table.other, name)
        go(table.dm, 30)
    assert queries() == few
