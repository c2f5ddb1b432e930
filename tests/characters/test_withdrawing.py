from uuid import uuid4

import pytest

from characters.entry import services
from characters.roster import Roster
from rules.character.changes import Difference
from rules.errors import Refusal
from tests.factories import make_character


def test_a_withdrawn_character_waits_for_nobody_until_it_is_revised(table):
    lira = make_character(table.player, approved=False)

    services.withdraw(table.player, uuid4(), character=lira)
    assert Roster(table.dm).to_approve == []
    assert Roster(table.other).retired == []

    services.revise(table.player, uuid4(), character=lira, difference=Difference())
    assert Roster(table.dm).to_approve == [lira]


def test_an_approved_character_cannot_be_withdrawn(table):
    with pytest.raises(Refusal, match="has been approved"):
        services.withdraw(table.player, uuid4(), character=make_character(table.player))


def test_retiring_is_no_way_round_approval(table):
    lira = make_character(table.player, approved=False)

    with pytest.raises(Refusal, match="never in play"):
        services.assign(table.dm, uuid4(), character=lira, owner=None, is_npc=False, retired=True)
