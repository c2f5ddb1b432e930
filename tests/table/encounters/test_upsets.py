"""The campaign goes on around a fight, and must never leave it stuck."""

from uuid import uuid4

import pytest

from characters.entry import services as entry
from downtime.advancing.services import advance
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.calls.services import answer_rest, call_for
from table.encounters import play
from tests.characters.pages import visit
from tests.factories import make_character
from tests.table.encounters.support import Evening


@pytest.fixture
def lira(table):
    return make_character(table.player, skills="Focus 4\nShield\nBarrier\nBolt")


@pytest.fixture
def evening(table, lira):
    return Evening(table, lira, foe="Bandit")


def test_a_character_retired_while_casting_is_out_of_the_fight(table, lira, evening):
    evening.do("Lira", "shield")
    entry.assign(table.dm, uuid4(), character=lira, owner=lira.owner, is_npc=False, retired=True)
    assert "Lira Gone" in visit(table.player, evening.url()).text
    evening.next_round()
    assert evening.encounter.fight.turn().name == "Bandit"
    assert not lira.rolls.exists()


def test_a_casting_that_can_no_longer_be_rolled_is_lost_and_the_round_ends(table, lira, evening):
    evening.do("Lira", "bolt")
    barrier = Attempt(what="skill:barrier")
    called = call_for(table.dm, uuid4(), characters=[lira], attempt=barrier, title="Barrier").call
    answer_rest(table.dm, uuid4(), call=called, dice=FixedDice(20, 1))
    evening.next_round()
    assert "Lira cannot go on Bolt is lost" in visit(table.player, evening.url()).text
    assert (evening.encounter.fight.round, evening["Lira"].casting) == (2, None)


def test_a_fight_left_open_for_days_finds_its_effects_over_and_its_wounds_healed(
    table, lira, evening
):
    evening.do("Lira", "effect", name="Dazed", amount=-2, rounds=5)
    evening.do("Lira", "wound", minus=3, days=2)
    advance(table.dm, uuid4(), days=2, place="town")
    assert "Attack 6 Defense 18 Pain 0/6" in visit(table.player, evening.url()).text
    stuck = visit(table.dm, evening.url()).send(evening.url("take_back"))
    assert "A later change builds on this one" in stuck.text
    evening.next_round()
    assert evening["Lira"].timers == {}


def test_a_player_guards_before_their_turn_and_so_gives_it_up(table, lira):
    evening = Evening(table, lira, foe="Bandit", numbers={"melee_initiative": 20})
    evening.do("Lira", "guard", by=table.player)
    assert "Defense 22" in visit(table.player, evening.url()).text
    evening.run(play.end_turn, "Bandit", seen=1)
    assert evening.encounter.fight.turn() is None


def test_foes_of_a_kind_act_in_the_order_of_their_numbers(table):
    order = Evening(table, foe="Rat", count=12).encounter.fight.order()
    assert [rat.name for rat in order] == [f"Rat {number}" for number in range(1, 13)]
