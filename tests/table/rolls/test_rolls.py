from itertools import product

import pytest

from characters.models import Roll
from table.calls.models import RollRequest
from tests.characters.pages import Page, campaign_url, queries, url, visit
from tests.factories import HTMX, make_character
from tests.table.rolls.support import pick

D20 = range(1, 21)


@pytest.fixture
def reuben(table):
    """Attentiveness 43 + 2 × 2 = 47, a number that no page has for any other reason."""
    stats = {"intuition": 86, "willpower": 86}
    return make_character(table.other, "Reuben", skills="Attentiveness 2", stats=stats)


def answered(table, challenge):
    """The challenger's card, once the other player has defended."""
    assert "Waiting" in challenge.text
    visit(
        table.other, campaign_url("calls:answer", table, RollRequest.objects.latest("pk").pk)
    ).send()
    return visit(table.player, Roll.objects.latest("pk").get_absolute_url())


def odds(page, **typed):
    address, fields = page.form()
    data = {name: value for name, value in (fields | typed).items() if value is not None}
    address = address.replace(page.path, f"{page.path}odds/")
    return Page(page.client, page.client.post(address, data, headers=HTMX)).text


def retry_url(table):
    return campaign_url("rolls:retry", table, Roll.objects.latest("pk").pk)


def chance(rating, difficulty):
    """By counting. A natural 1 fails, and so does a tie."""
    ways = sum(a > 1 and a + rating > b + difficulty for a, b in product(D20, D20))
    return f"{round(ways / 4, 1):g}% to succeed"


def test_the_odds_are_shown_before_any_die_falls(table, garth):
    page = pick(table.player, garth)
    assert chance(13, 10) in page.text
    # A 1 on the d20, and then more than half of level 3 on the d10.
    assert "4.5% to fumble" in page.text
    assert chance(13 - 2, 20) in odds(page, difficulty=20, modifier="−2")
    assert "whole number" in odds(page, difficulty="hard")
    assert not Roll.objects.exists()


def test_a_roll_is_logged_with_its_dice_and_parts_as_they_were(table, garth, dice):
    dice.extend([9, 7])
    card = pick(table.player, garth).send(difficulty=5, note="The keys")
    visit(table.dm, url("correct", garth)).send(skills="Pick Pockets 9", reason="Later")
    text = visit(table.spectator, card.path).text
    for shown in ("Made by 10", "d20: 9 +13 = 22", "d20: 7 +5 = 12", "Dexterity", "Winter 12"):
        assert shown in text
    assert "The keys · 22 to 12" in visit(table.other, campaign_url("rolls:log", table)).text


def test_each_retry_is_five_harder_and_is_taken_once(table, garth, dice):
    dice.extend([2, 20, 2, 20, 20, 2])
    first = pick(table.player, garth).send()
    assert chance(13, 15) in first.text
    left_open, once = visit(table.dm, first.path), retry_url(table)
    third = first.send(once).send(retry_url(table))
    assert "d20: 2 +20 = 22" in third.text
    assert retry_url(table) not in third.forms
    assert "already been tried again" in left_open.send(once).text


@pytest.mark.parametrize(("save", "headline"), [(1, "Failed, but no fumble"), (2, "Fumble")])
def test_a_natural_1_fails_and_a_d10_decides_the_fumble(table, garth, dice, save, headline):
    dice.extend([1, 1, save])
    assert f"d10: {save}" in pick(table.player, garth).send(difficulty=0).text
    assert Roll.objects.get().outcome.headline == headline


def test_untrained_is_minus_two_and_a_starred_skill_cannot_be_tried(table):
    lira = make_character(table.player)
    assert chance(4, 10) in visit(table.player, url("rolls:roll", lira, "skill:swimming")).text
    assert "starred" in visit(table.player, url("rolls:roll", lira, "skill:musician")).text


def test_the_rulebooks_pickpocket_is_caught(table, garth, dice):
    dice.extend([9, 7, 11, 13])
    card = pick(table.player, garth, opposed=1).send(
        their_name="Reuben", their_rating=26, their_level=4, difficulty=5
    )
    for shown in ("= 22", "= 12", "d20: 11 +26 = 37", "d20: 13 +15 = 28", "Foiled by Reuben"):
        assert shown in card.text


def test_a_character_answers_from_their_sheet_whatever_else_is_typed(table, garth, reuben, dice):
    dice.extend([9, 8, 1, 1])
    page = pick(table.player, garth, opposed=1)
    card = answered(table, page.send(opponent=reuben.pk, difficulty=5, their_rating="junk"))
    # The chosen 5, and 4 for a lead of one level.
    assert "d20: 1 +47 = 48" in card.text
    assert "d20: 1 +9 = 10" in card.text


def test_against_someone_there_is_one_retry_at_ten_more(table, garth, dice):
    dice.extend([2, 6, 10, 6])
    second = pick(table.player, garth, opposed=1).send().send(retry_url(table))
    assert "d20: 6 +20 = 26" in second.text
    assert "no further try" in second.text
    assert retry_url(table) not in second.forms


def test_a_reaction_skill_adds_its_2d6(table, dice):
    talker = make_character(table.player, skills="Persuasion 2")
    dice.extend([10, 3, 4, 5])
    card = visit(table.player, url("rolls:roll", talker, "skill:persuasion")).send()
    assert "d20: 10 d6: 3 d6: 4 +8 = 25" in card.text


@pytest.mark.parametrize(
    ("field", "typed"),
    [("difficulty", ""), ("difficulty", "-1"), ("their_level", "100"), ("modifier", "1.5")],
)
def test_a_bad_number_is_explained_beside_its_field_and_rolls_nothing(table, garth, field, typed):
    page = pick(table.player, garth, opposed=1).send(**{field: typed, "note": "The keys"})
    assert list(page.errors) == [field]
    assert (page.values[field], page.values["note"]) == (typed, "The keys")
    assert not Roll.objects.exists()


def test_players_learn_nothing_of_an_npc(table, garth):
    harl = make_character(table.dm, "Harl", skills="Pick Pockets 1")
    pick(table.dm, harl).send()
    card = pick(table.dm, garth, opposed=1).send(opponent=harl.pk)
    assert visit(table.player, card.path).status == 404
    for route in ("campaign_home", "rolls:log", "characters:list"):
        assert "Harl" in visit(table.dm, campaign_url(route, table)).html
        assert "Harl" not in visit(table.player, campaign_url(route, table)).html
    page = pick(table.player, garth, opposed=1)
    assert "Harl" not in page.html
    assert list(page.send(opponent=harl.pk).errors) == ["opponent"]


def test_a_private_opponents_numbers_are_in_neither_the_odds_nor_the_card(
    table, garth, reuben, dice, private_sheets
):
    page = pick(table.player, garth, opposed=1)
    assert "to succeed" not in odds(page, opponent=reuben.pk)
    assert "to make the first stage" in odds(page, opponent=reuben.pk)
    dice.extend([9, 8, 11, 1])
    card = answered(table, page.send(opponent=reuben.pk, difficulty=5))
    assert "+47 = 58" in visit(table.dm, card.path).text
    assert "+13 = 22" in card.text
    for secret in ("47", "58", "ahead", "chance"):
        assert secret not in card.text
    assert "58" not in visit(table.player, campaign_url("rolls:log", table)).text


def test_others_see_only_the_result_of_a_roll_from_a_private_sheet(
    table, garth, reuben, dice, private_sheets
):
    dice.extend([16, 8, 11, 1])
    page = pick(table.player, garth, opposed=1)
    card = answered(table, page.send(opponent=reuben.pk, difficulty=5))
    for who, address in product([table.other, table.spectator], [card.path, "log"]):
        text = visit(who, campaign_url("rolls:log", table) if address == "log" else address).text
        assert "Failure" in text
        assert not any(secret in text for secret in ("+13", "29", "16", "ahead", "Made by"))


def test_a_retired_character_is_offered_no_retry(table, garth, dice):
    dice.extend([2, 20])
    card = pick(table.player, garth).send()
    visit(table.dm, url("assign", garth)).send(retired="on")
    assert retry_url(table) not in visit(table.player, card.path).forms


def test_a_long_log_takes_no_more_queries_than_a_short_one(table, garth, reuben, dice):
    def fail_twice():
        dice.extend([2, 6, 10, 6])
        pick(table.player, garth, opposed=1).send(opponent=reuben.pk)
        visit(table.player, Roll.objects.latest("pk").get_absolute_url()).send(retry_url(table))

    def counts():
        routes = ("rolls:log", "campaign_home")
        return [queries(table.player, campaign_url(route, table)) for route in routes]

    fail_twice()
    short = counts()
    for _ in range(3):
        fail_twice()
    assert all(long <= few for long, few in zip(counts(), short, strict=True))
