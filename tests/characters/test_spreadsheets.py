"""The ledger and the log as CSV."""

import csv
from io import StringIO
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.audience import Audience
from campaign.spreadsheet import escape_formula
from characters.belongings.services import transfer
from characters.history.services import undo
from characters.models import Character
from characters.points.services import award
from rules.systems import GAMES
from tests.characters.pages import campaign_url, url, visit
from tests.factories import client_for, make_character
from tests.table.dicebox.support import rolls, says, settle, throws
from tests.table.encounters.support import Evening


@pytest.fixture
def singer(table):
    return make_character(table.player, skills="Singing 2\nSword 4", money=5000)


def opened(member, address):
    response = client_for(member).get(address)
    content = b"".join(response.streaming_content)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def log(table, member, **filters):
    return opened(member, campaign_url("rolls:download", table, **filters))


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("  =1", "'  =1"),
        ("\uff1d1", "'\uff1d1"),
        ("\tx", "'\tx"),
        ("a;=1", "a;'=1"),
        ("1d6 + 2 = 5; well-made", "1d6 + 2 = 5; well-made"),
        (-3, -3),
    ],
)
def test_text_cannot_be_a_formula(cell, written):
    assert escape_formula(cell) == written


def test_the_ledger_has_every_entry_with_amounts_that_are_numbers(table, singer):
    reason = '=HYPERLINK("x"), Éowyn 龍'
    given = award(table.dm, uuid4(), characters=[singer], points=7, reason=reason)
    undo(table.dm, uuid4(), entry=given.entries.get())
    transfer(table.player, uuid4(), character=singer, amount=-1250, reason="Ale")

    rows = opened(table.other, url("download_history", singer))

    awarded, undone, spent = (list(row.values()) for row in rows[-3:])
    assert awarded == ["Winter 12, 3031", "dm", "Award", f"'{reason}", "", "7", "0.00", "Yes"]
    assert (undone[5], spent[6]) == ("-7", "-12.50")
    assert len(rows) == singer.entries.count()


@pytest.mark.parametrize("game", GAMES)
def test_each_games_ledger_speaks_its_words(table):
    [entered] = opened(table.dm, url("download_history", make_character(table.dm)))
    assert table.campaign.system.rulebook.words["points"].lower() in map(str.lower, entered)


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        ('../"Lira"\r\n.exe', 'filename="lira-exe-history.csv"'),
        ("***", 'filename="history.csv"'),
        ("龍", "filename*=utf-8''%E9%BE%8D-history.csv"),
    ],
)
def test_a_files_name_is_safe(table, singer, name, saved_as):
    Character.objects.update(name=name)
    response = client_for(table.dm).get(url("download_history", singer))
    assert response["Content-Disposition"] == f"attachment; {saved_as}"


def test_the_log_has_each_kind_of_line_in_order(table, singer):
    says(table.other, "-1 for the rain")
    throws(table.player, "1d4-6", 1)
    rolls(table.player, singer, "singing", 17, 3)
    fight = Evening(table, singer, foe="Bandit", numbers={"defense": 19, "damage": "d6"})
    fight.do("Lira", "attack", 20, target="Bandit", by=table.player)

    said, thrown, rolled, fought = log(table, table.spectator)

    assert (said["Who"], said["What"]) == ("other", "'-1 for the rain")
    assert (thrown["Kind"], thrown["Total"]) == ("Dice", "-5")
    assert (rolled["Who"], rolled["What"], rolled["Die"]) == ("Lira", "Singing", "17")
    assert (fought["What"], fought["Details"]) == ("Lira attacks Bandit", "Sword, Attack 30")


def test_the_log_keeps_the_pages_secrets(table, singer):
    settle(table, open_sheets=False)
    throws(table.dm, "1d100", 77, audience=Audience.CHOSEN)
    throws(table.player, "1d100", 88, audience=Audience.DM)
    rolls(table.player, singer, "singing", 17, 3, audience=Audience.DM)
    rolls(table.player, singer, "singing", 19, 3)

    def numbers(member):
        return [row["Total"] or row["Die"] or row["Details"] for row in log(table, member)]

    assert numbers(table.dm) == ["77", "88", "17", "19"]
    assert numbers(table.player) == ["", "", "19"]
    assert numbers(table.other) == [""]


def test_the_pages_link_keeps_its_filters(table, singer):
    says(table.other, "Hello")
    throws(table.player, "1d6", 4)
    person = table.other.user_id

    page = visit(table.dm, campaign_url("rolls:log", table, person=person))

    assert f'href="{campaign_url("rolls:download", table, person=person)}"' in page.html
    assert [row["What"] for row in log(table, table.dm, person=person)] == ["Hello"]
    refused = client_for(table.dm).get(campaign_url("rolls:download", table, to="x"), follow=True)
    assert 'aria-invalid="true"' in refused.text


def test_queries_do_not_grow_with_rows(table, singer):
    def queries_after_more():
        award(table.dm, uuid4(), characters=[singer], points=1, reason="")
        rolls(table.player, singer, "singing", 17, 3)
        throws(table.player, "1d6", 4, character=singer)
        says(table.other, "Hello")
        with CaptureQueriesContext(connection) as made:
            log(table, table.other)
            opened(table.other, url("download_history", singer))
        return len(made)

    assert queries_after_more() == queries_after_more()
