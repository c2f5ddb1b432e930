"""A fight's rolls in the campaign's log and on the fairness page."""

import re

import pytest

from campaign.models import Campaign, Member
from campaign.paging import PAGE_SIZE
from table.encounters import play
from tests.characters.pages import campaign_url, queries, visit
from tests.factories import make_character
from tests.table.encounters.support import Evening
from tests.table.log.test_fairness import counted


@pytest.fixture
def lira(table):
    return make_character(table.player, skills="Sword 4\nFocus 4\nShield")


@pytest.fixture
def evening(table, lira):
    return Evening(table, lira, foe="Bandit", numbers={"defense": 19, "damage": "d6"})


def log(table, member, **query):
    """The lines of the log, newest first."""
    html = visit(member, campaign_url("rolls:log", table, **query)).html
    found = re.findall(r'id="(?:fight|roll)-[^>]*>(.*?)</a>', html, re.DOTALL)
    return [" ".join(re.sub("<[^>]*>", " ", line).split()) for line in found]


def test_attacks_are_in_the_log_without_the_foes_numbers(table, evening):
    evening.do("Lira", "attack", 20, target="Bandit", by=table.player)
    evening.do("Bandit", "attack", 3, 4, target="Lira")
    assert log(table, table.player) == [
        "Bandit attacks Lira Defense 22 Miss",
        "Lira attacks Bandit Sword, Attack 30 Hit, +1 critical level",
    ]
    assert "Attack 8 · Defense 22 · missed by 14" in log(table, table.dm)[0]
    assert "Lira attacks Bandit" in visit(table.other, table.campaign.get_absolute_url()).text
    evening.take_back()
    assert len(log(table, table.dm)) == 1


def test_what_the_account_withholds_the_log_withholds(table, evening):
    Campaign.objects.update(open_sheets=False)
    evening.add(foe="Spy", hidden=True)
    evening.do("Spy", "attack", 2, target="Lira")
    evening.do("Bandit", "wound", 6, minus=5)
    evening.do("Lira", "wound", 5, minus=6)
    assert len(log(table, table.dm)) == 3
    assert log(table, table.player) == ["Lira fights the pain Rolled 5, and needed 2 Stays up"]
    assert log(table, table.other) == []
    player, other = (Member.objects.get(pk=seat.pk) for seat in (table.player, table.other))
    assert (counted(player), counted(other)) == ({"dm": {6: [5]}}, {})


def test_a_discipline_is_in_the_log_once_and_its_die_is_counted(table, evening):
    evening.do("Lira", "shield", by=table.player)
    evening.next_round(11, 10)
    [line] = log(table, table.other)
    assert "Lira Shield" in line
    assert counted(table.other)["dm"] == {20: [11]}


def test_the_filters_apply(table, lira, evening):
    other = make_character(table.other, "Oren")
    evening.do("Lira", "attack", 2, target="Bandit", by=table.player)
    evening.do("Bandit", "attack", 2, 1, target="Lira")
    found = [
        len(log(table, table.player, **query))
        for query in (
            {"character": lira.pk},
            {"character": other.pk},
            {"person": table.player.user_id},
            {"from": "today"},
            {"to": "yesterday"},
            {"skill": "Singing"},
        )
    ]
    assert found == [2, 0, 1, 2, 0, 0]


def test_a_long_fight_is_paged_in_the_same_few_queries(table, evening):
    evening.do("Lira", "attack", 2, target="Bandit")
    few = queries(table.player, address := campaign_url("rolls:log", table))
    for _ in range(PAGE_SIZE // 3 + 1):
        evening.next_round()
        evening.do("Lira", "correct", used=0)
        for _ in range(3):
            evening.do("Lira", "attack", 3, target="Bandit")
    assert queries(table.player, address) == few
    [cursor] = set(re.findall(r"before=([0-9.]+)", visit(table.player, address).html))
    assert len(log(table, table.player, before=cursor)) == 3


def test_each_die_of_a_fight_goes_to_whoever_rolled_it(table, evening):
    Campaign.objects.update(physical_dice=True)
    evening.do("Lira", "attack", 20, target="Bandit", by=table.player)
    evening.do("Lira", "attack", 1, 7, target="Bandit", by=table.player)
    typed = {"key": "attack", "target": evening["Bandit"].id, "faces": (1,)}
    evening.run(play.move, "Lira", by=table.player, **typed)
    evening.do("Bandit", "attack", 29, 4, target="Lira")
    own = {"player": {30: [1, 20], 12: [7]}, "player*": {30: [1]}}
    assert counted(table.player) == own
    assert counted(table.dm) == own | {"NPCs": {30: [29], 6: [4]}}
