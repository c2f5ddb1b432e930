"""Attributes and disciplines, rolled from the sheet."""

import pytest

from characters.models import Roll
from tests.characters.conftest import every_state_is_the_sum_of_its_ledger  # noqa: F401
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import make_character


@pytest.fixture
def kesh(table):
    """Casts at 6 + 2 × 5."""
    skills, traits = "Focus 5, Armour, Bolt", "Code of Honor, Very Hardy, Extremely Good Memory"
    return make_character(table.player, "Kesh", skills=skills, traits=traits)


def form_for(who, character, what, **query):
    return visit(who, url("rolls:roll", character, what, **query))


def test_the_sheet_has_a_button_for_a_vice_and_names_a_missing_rule(table, kesh):
    text = visit(table.player, url("sheet", kesh)).text
    assert "Break your code vs 20" in text
    assert "Damage Resistance +2. Not in the rulebook" in text
    assert "Break your code" not in visit(table.other, url("sheet", kesh)).text


def test_a_broken_code_is_on_the_sheet_with_its_last_day(table, kesh, dice):
    dice.extend([20, 1])
    card = form_for(table.player, kesh, "trait:code_of_honor:break_code").send()
    assert "120 days" in card.text
    # Winter 12 is day 104, and day 224 is Spring 41.
    assert "Ends on Spring 41" in visit(table.player, url("sheet", kesh)).text


def test_a_failed_discipline_is_retried_at_5_more_and_then_stays_on_the_sheet(table, kesh, dice):
    dice.extend([5, 5, 20, 2])
    card = form_for(table.player, kesh, "skill:armour").send(strength=8, modifier=9)
    again = card.send(campaign_url("rolls:retry", table, Roll.objects.get().pk))
    assert "d20: 2 +31 = 33" in again.text
    assert "It lasts 12 hours" in again.text
    assert list(fresh(kesh).state.conditions) == ["unstudied:armour", "discipline:armour"]


@pytest.mark.parametrize("typed", ["0", "31", "", "lots"])
def test_a_bad_strength_is_explained_and_casts_nothing(table, kesh, typed):
    page = form_for(table.player, kesh, "skill:armour").send(strength=typed)
    assert (list(page.errors), page.values["strength"]) == (["strength"], typed)
    assert not Roll.objects.exists()


def test_a_roll_without_dice_has_a_card_and_a_line_in_the_log(table, kesh, dice):
    card = form_for(table.player, kesh, "stat:intelligence").send(when_remembering="on")
    assert "You remember without a roll" in card.text
    assert "Automatic" in visit(table.other, campaign_url("rolls:log", table)).text


def test_others_do_not_see_the_damage_from_a_private_sheet(table, kesh, dice, private_sheets):
    dice.extend([19, 1, 3])
    card = form_for(table.player, kesh, "skill:bolt").send()
    assert "12 damage" in card.text
    assert "amage" not in visit(table.other, card.path).text
