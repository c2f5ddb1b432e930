"""Ways to dodge a roll, to make it again, or to have its skill for nothing."""

from uuid import uuid4

import pytest

from campaign.models import Member, Role
from characters.history.services import may_undo
from characters.models import Roll
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.calls import views
from table.calls.models import RollRequest
from table.calls.upgrading import find_defences
from table.rolls.services import retry, reveal
from tests.characters.pages import fresh, url, visit
from tests.factories import make_character
from tests.table.calls.support import answer, call, challenge, index, pop_up, tap
from tests.table.rolls.support import post


def buy(table, character, skill):
    """Spend on a skill, and give the address that would undo it."""
    visit(table.player, url("spend", character, skill)).send(points=20)
    return url("undo", character, character.entries.latest("pk").pk)


@pytest.mark.parametrize("audience", ["everyone", "dm"])
def test_a_level_that_was_used_in_a_pending_contest_is_not_refunded(table, lira, oren, audience):
    undo = buy(table, lira, "stealth")
    challenge(table.player, lira, [oren], 19, 7, audience=audience)
    assert "has rolled that skill since" in post(table.player, undo).text


@pytest.mark.parametrize(("skill", "points"), [("attentiveness", 30), ("stealth", 50)])
def test_a_level_that_was_bought_to_defend_with_is_not_refunded(table, oren, skill, points):
    lira = make_character(table.player, skills="Attentiveness 1\nStealth 3", points=50)
    contest = challenge(table.other, oren, [lira], 19, 7)
    undo = buy(table, lira, skill)
    answer(table.player, contest, lira, 11, 13)
    post(table.player, undo)
    assert fresh(lira).state.points == points


def test_a_stored_contest_finds_the_skill_that_its_defender_rolled(table, lira, oren):
    challenge(table.player, lira, [oren], 19, 7)
    call(table, oren)
    skills = RollRequest.objects.order_by("pk").values_list("defends_with", flat=True)
    assert list(skills.all()) == ["attentiveness", ""]
    RollRequest.objects.update(defends_with="")
    find_defences(table.campaign, RollRequest.objects.all())
    assert list(skills.all()) == ["attentiveness", ""]


def test_the_unlucky_cannot_answer_a_call_with_one_die(table):
    jinx = make_character(table.player, traits="Unlucky")
    called = call(table, jinx, what="stat:luck")
    assert "one die" not in pop_up(table, table.player).text
    tap(table, table.player, called, jinx, mixed_group="on")
    assert len(Roll.objects.get().outcome.stages[0].throws[0].dice) == 2


def test_luck_is_not_tried_again(table, lira):
    failed = answer(table.player, call(table, lira, what="stat:luck"), lira, 2, 19)
    assert "Try again" not in index(table, table.player).text
    with pytest.raises(Refusal, match="cannot be tried again"):
        retry(table.player, uuid4(), failed=failed)


def test_a_retry_does_not_take_a_fumble_off_the_board(table, lira):
    roll = answer(table.player, call(table, lira), lira, 1, 10, 10)
    for faces in [(5, 10), (20, 1)]:
        roll = retry(table.player, uuid4(), failed=roll, dice=FixedDice(*faces)).rolls.get()
    board = index(table, table.dm).text
    assert "Made by 7" in board
    assert "Before that: Fumble; Failed by 12." in board


def test_a_retry_of_a_revealed_roll_names_no_other_npc(table, lira, harl):
    spy = make_character(table.dm, "Spy")
    challenge(table.dm, lira, [harl, spy], 2, 7, audience="dm")
    reveal(table.dm, uuid4(), hidden=Roll.objects.get(opponent=harl))
    failed = Roll.objects.get(opponent=harl)
    retry(table.player, uuid4(), failed=failed, dice=FixedDice(19, 1))
    board = index(table, table.player).text
    assert "against Harl Waiting" in board
    assert "Spy" not in board


def test_an_old_blind_contest_does_not_show_by_its_place_that_it_waits(
    table, lira, oren, monkeypatch
):
    monkeypatch.setattr(views, "PAGE_SIZE", 1)
    challenge(table.player, lira, [oren], 9, 7, audience="dm")
    call(table, lira)
    assert "Stealth" not in index(table, table.player).text
    assert "Stealth" in index(table, table.dm).text


@pytest.mark.parametrize("stays_to_watch", [True, False])
def test_the_dm_is_asked_for_a_player_who_has_gone(table, lira, oren, stays_to_watch):
    challenge(table.player, lira, [oren], 9, 7)
    assert pop_up(table, table.dm).text == ""
    seat = Member.objects.filter(pk=table.other.pk)
    if stays_to_watch:
        seat.update(role=Role.SPECTATOR)
    else:
        seat.delete()
    assert "Attentiveness for Oren" in pop_up(table, table.dm).text


def test_a_dm_undoes_what_a_called_roll_did(table):
    idler = make_character(table.player, traits="Lazy")
    answer(table.player, call(table, idler, what="trait:lazy:get_to_work"), idler, 1, 20)
    entry = idler.entries.latest("pk")
    assert entry.action.kind == "answer"
    assert (may_undo(table.dm, entry), may_undo(table.player, entry)) == (True, False)
