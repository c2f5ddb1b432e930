"""Dice that were rolled on the table, and typed."""

import pytest

from characters.models import Roll
from rules.expressions.physical import checked, named, opening_dice
from tests.characters.pages import campaign_url, url, visit
from tests.factories import make_character
from tests.rules.support import character, opposed, unopposed
from tests.table.rolls.support import latest, pick, post, refigured

LUCKY = character("Persuasion 2", "Very Lucky (Persuasion)")


@pytest.mark.parametrize(
    ("check", "dice"),
    [
        (unopposed(character("Climbing 2"), "Climbing"), "one d20"),
        (opposed(LUCKY, "Persuasion"), "two d20, then two d6"),
        (
            unopposed(character("Weaponwise (Sword) 1"), "Weaponwise (Sword)"),
            "one d6, then one d20",
        ),
        (opposed(character("Strike from Behind 9"), "Strike from Behind"), "one d30"),
        (unopposed(character("Focus 5, Bolt"), "Bolt"), "one d20"),
    ],
)
def test_a_roll_opens_with_the_dice_that_every_result_needs(check, dice):
    assert named(opening_dice(check.roll)) == dice


def test_an_opponent_opens_with_their_own_dice():
    check = opposed(character("Stealth 2"), "Stealth", LUCKY, resists="skill:persuasion")
    assert opening_dice(check.roll, "opponent") == (20, 20, 6, 6)


def test_of_a_die_that_explodes_only_the_first_is_typed():
    def roll(dice):
        while dice.roll(6) == 6:
            pass

    assert opening_dice(roll) == (6,)


def test_the_0_on_a_d10_is_ten_and_on_percentile_dice_a_hundred():
    assert checked([0, 0, 7], [10, 100, 10]) == (10, 100, 7)


def test_only_the_dms_setting_lets_dice_be_typed(table, garth, dice):
    page = pick(table.player, garth)
    assert "faces" not in page.values
    dice.extend([2, 19])
    assert "Failed by 14" in post(table.player, page.path, difficulty=10, faces="20").text
    assert not Roll.objects.get().physical
    visit(table.dm, campaign_url("people:settings", table)).send(physical_dice="on")
    assert "Roll one d20, and type its number" in pick(table.player, garth).text


@pytest.mark.parametrize("typed", ["10 3 4", " 10,3, 4 ", "10+3+4", "10.3.4", "010; 3; 4"])
def test_typed_dice_are_used_in_order_and_marked(table, garth, physical, dice, typed):
    dice.append(5)
    page = visit(table.player, url("rolls:roll", garth, "skill:persuasion"))
    assert "Roll one d20, then two d6" in page.text
    card = page.send(faces=typed)
    for shown in ("d20: 10 d6: 3 d6: 4 +8 = 25", "d20: 5 +10 = 15", "Physical dice"):
        assert shown in card.text
    assert "physical dice" in visit(table.other, campaign_url("rolls:log", table)).text


def test_left_empty_the_server_rolls_and_nothing_is_marked(table, garth, physical, dice):
    dice.extend([9, 7])
    assert "Physical dice" not in pick(table.player, garth).send().text


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("10 3", "This roll takes one d20, then two d6: 3 numbers, not 2."),
        ("1 3 4 2", "This roll takes one d20, then two d6: 3 numbers, not 4."),
        ("3 4 10", "A d6 cannot show 10."),
        ("0 3 4", "A d20 cannot show 0."),
        ("10 -3 4", "“-3” is not the face of a die. Give whole numbers."),
        ("<b>", "“<b>” is not the face of a die. Give whole numbers."),
    ],
)
def test_wrong_dice_are_refused_before_the_server_rolls_any(
    table, garth, physical, dice, typed, error
):
    page = visit(table.player, url("rolls:roll", garth, "skill:persuasion")).send(faces=typed)
    assert (page.errors, page.values["faces"]) == ({"faces": error}, typed)
    assert "to succeed" in page.text
    assert not Roll.objects.exists()


def test_the_server_rolls_the_save_after_a_typed_1(table, garth, physical, dice):
    assert "faces" in pick(table.player, garth).send(faces="1 1").errors
    dice.extend([4, 9])
    assert "d10: 9" in pick(table.player, garth).send(faces="1").text


def test_a_retry_takes_typed_dice_too(table, garth, physical, dice):
    dice.extend([19, 3])
    card = pick(table.player, garth).send(faces="2")
    retry = latest(table, "rolls:retry")
    refused = card.send(retry, faces="21")
    assert refused.errors == {"faces": "A d20 cannot show 21."}
    assert "d20: 18 +13 = 31" in refused.send(retry, faces="18").text
    assert [roll.physical for roll in Roll.objects.all()] == [True, True]


def test_a_player_cannot_roll_blind_with_dice_that_they_can_see(table, garth, physical, dice):
    assert list(pick(table.player, garth).send(faces="9", audience="blind").errors) == ["faces"]
    dice.append(7)
    assert "= 22" in pick(table.dm, garth).send(faces="9", audience="blind").text


def test_the_dice_that_are_asked_for_follow_the_form(table, physical):
    lucky = make_character(table.player, traits="Lucky")
    page = visit(table.player, url("rolls:roll", lucky, "stat:luck"))
    assert "Roll two d20" in page.text
    assert "Roll one d20" in refigured(page, mixed_group="on").text
