"""A game that has no rules of its own for fights."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.encounter.scene import Encounters
from table.encounters import services
from tests.factories import client_for, make_character
from tests.table.encounters.support import Evening


@pytest.fixture
def game():
    return "the-game"


@pytest.fixture
def evening(table, monkeypatch):
    system = table.campaign.system
    monkeypatch.setattr(system, "encounters", Encounters(system))
    return Evening(table, make_character(table.player, "Bram"), foe="Wolf", begin=False)


@pytest.mark.parametrize("first", ["Bram", "Wolf"])
def test_the_dm_sets_the_order(evening, first):
    side = evening[first].side
    evening.run(services.revise, first, name=first, side=side, initiative=7, out="")
    evening.next_round()
    assert evening.encounter.fight.turn().name == first


def test_the_pages_offer_turns_and_effects_and_no_numbers(table, evening):
    evening.next_round()
    dm = client_for(table.dm)
    assertContains(dm.get(evening.url()), "End turn")
    assertNotContains(dm.get(evening.url()), "gauges")
    assertContains(dm.get(evening.url("combatant", "Wolf")), "Effect")
    assertContains(dm.get(evening.url("add")), "Quick foes")
    assertContains(client_for(table.player).get(evening.url("combatant", "Bram")), "Sheet")
