"""When the roll form settles a roll, and when it waits for a defender."""

import pytest

from characters.models import Roll
from table.calls.models import RollRequest
from tests.characters.pages import Page, campaign_url, url, visit
from tests.factories import HTMX, make_character
from tests.table.rolls.support import everywhere, latest, npc, pick, post

MADE, SLIPPED = [17, 3], [2, 9]


@pytest.fixture
def reuben(table):
    return make_character(table.other, "Reuben", skills="Attentiveness 2")


def waiting():
    return sorted(
        roll_request.character.name
        for roll_request in RollRequest.objects.filter(standing="waiting")
    )


def defend(table):
    visit(
        table.other, campaign_url("calls:answer", table, RollRequest.objects.latest("pk").pk)
    ).send()


def test_a_roll_against_another_player_waits_for_them(table, garth, reuben, physical, dice):
    dice.append(3)
    page = pick(table.player, garth, opposed=1)
    assert list(page.send(opponent=reuben.pk, faces="17 2").errors) == ["faces"]
    page.send(opponent=reuben.pk, faces="17", note="The purse", audience="private")
    assert (waiting(), Roll.objects.count()) == (["Reuben"], 0)
    dice.extend([4, 4])
    defend(table)
    made = Roll.objects.get()
    assert (made.note, made.audience, made.physical) == ("The purse", "chosen", True)
    assert "d20: 17 +13 = 30" in visit(table.other, latest(table)).text


def test_a_roll_against_ones_own_character_is_settled_at_once(table, garth, dice):
    dice.extend([*MADE, 4, 4])
    brother = make_character(table.player, "Tam")
    assert "Won by" in pick(table.player, garth, opposed=1).send(opponent=brother.pk).text


def test_one_roll_is_made_against_several(table, garth, reuben, dice):
    oren = make_character(table.other, "Oren")
    dice.extend(MADE)
    pick(table.player, garth, opposed=1).send(opponent=reuben.pk, others=[oren.pk, reuben.pk])
    assert waiting() == ["Oren", "Reuben"]


def test_a_player_cannot_name_an_npc_among_several(table, garth, reuben):
    make_character(table.other, "Oren")
    harl = npc(table, "Attentiveness 20")
    page = pick(table.player, garth, opposed=1).send(opponent=reuben.pk, others=[harl.pk])
    assert list(page.errors) == ["others"]
    assert "Harl" not in page.html


def test_an_npc_among_several_keeps_the_roll_from_the_players(table, garth, reuben, dice):
    harl = npc(table, "Attentiveness 20")
    dice.extend(SLIPPED)
    pick(table.dm, garth, opposed=1).send(opponent=reuben.pk, others=[harl.pk])
    assert [made.audience for made in Roll.objects.all()] == ["dm", "dm"]


def test_a_retry_waits_too_and_is_offered_once(table, garth, reuben, dice):
    dice.extend([*SLIPPED, 20, 1])
    pick(table.player, garth, opposed=1).send(opponent=reuben.pk)
    first, retry = latest(table), latest(table, "rolls:retry")
    visit(table.player, first).send(retry)
    assert waiting() == ["Reuben"]
    assert retry not in visit(table.player, first).forms
    assert "already been tried again" in post(table.player, retry).text
    dice.extend([4, 4])
    defend(table)
    assert "Attempt 2" in visit(table.player, latest(table)).text


def test_a_private_attempt_that_nobody_noticed_is_kept_from_its_target(table, garth, reuben, dice):
    before = everywhere(table, table.other, reuben)
    dice.extend(SLIPPED)
    pick(table.player, garth, opposed=1).send(opponent=reuben.pk, audience="private")
    assert "Nobody has noticed yet" in visit(table.player, latest(table)).text
    assert everywhere(table, table.other, reuben) == before


def test_a_dm_asks_a_player_to_defend_or_rolls_for_them(table, garth, reuben, dice):
    page = pick(table.dm, npc(table, "Pick Pockets 13"), opposed=1)
    refused = page.send(opponent=garth.pk, others=[reuben.pk], unasked="on")
    assert list(refused.errors) == ["unasked"]
    dice.extend([*SLIPPED, 20, 1, 4, 4])
    card = page.send(opponent=garth.pk, unasked="on").send(latest(table, "rolls:retry"))
    assert ("Won by" in card.text, waiting()) == (True, [])
    dice.extend(MADE)
    page.send(opponent=garth.pk)
    assert waiting() == ["Garth"]


def their_side(page, **typed):
    address, fields = page.form()
    data = {name: value for name, value in (fields | typed).items() if value is not None}
    address = address.replace(page.path, f"{page.path}opposition/")
    return Page(page.client, page.client.post(address, data, headers=HTMX)).text


def test_an_opponents_switch_is_offered_once_they_are_chosen(table, garth, dice):
    guard = make_character(table.other, "Guard", traits="Very Heavy Sleeper")
    page = visit(table.player, url("rolls:roll", garth, "skill:stealth", opposed=1))
    assert their_side(page) == ""
    assert their_side(page, opponent=guard.pk) == "On their side While asleep (−2)"
    dice.extend([20, 1, 10, 10])
    page.send(opponent=guard.pk, modifier="?").send(modifier=0, their_when_asleep="on")
    defend(table)
    assert "d20: 10 +2 = 12" in visit(table.player, latest(table)).text


def test_nothing_tells_what_a_private_opponent_lacks(table, garth, dice, private_sheets):
    def seen(faces, **sheet):
        rival = make_character(table.other, "Rival", **sheet)
        typed = {"opponent": rival.pk, "resists": "skill:musician"}
        page = pick(table.player, garth, opposed=1)
        dice.extend([*MADE, *faces])
        challenged = page.send(**typed)
        defend(table)
        settled = [visit(table.player, address) for address in (challenged.path, latest(table))]
        return their_side(page, **typed), challenged.text, *(shown.text for shown in settled)

    assert seen([1]) == seen([1, 20], skills="Musician (Lute) 1", traits="Heat Susceptible")


def test_no_list_tells_a_blind_challenger_that_their_first_stage_failed(table, garth, reuben, dice):
    """One that fails is a roll at once, and one that is made is no roll until it is answered."""
    dice.extend(SLIPPED)
    pick(table.player, garth, opposed=1).send(opponent=reuben.pk, audience="blind")
    assert visit(table.player, latest(table)).status == 404
    assert "Rolled blind" not in visit(table.player, campaign_url("rolls:log", table)).text
