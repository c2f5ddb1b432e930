"""The rolls of skills with their own rules, made from their pages."""

import pytest

from tests.characters.conftest import every_state_is_the_sum_of_its_ledger  # noqa: F401
from tests.characters.pages import fresh, url, visit
from tests.factories import make_character

SKILLS = """
Acrobat 2
Ambush 2
Block Pain 2
Breath Control 4
Combat Position 4
Grooming 2
Hunting 2
Imperial Two Weapons 1
Leadership 3
Non-verbal Communication 2
Packing 1
Quickdraw (Belt) 2
Scholar (Giantish History) 4
Strike from Behind 4
Strike from Surprise 2
Survival (Mountains) 5
Sword 3
Traps 5
Weaponwise (Sword) 2
"""


@pytest.fixture
def adept(table):
    return make_character(table.player, skills=SKILLS)


def test_every_roll_on_the_sheet_shows_its_odds_and_is_kept(table, adept):
    rated = {f"skill:{line.ref.id}" for line in adept.sheet.skills if line.rating}
    rolls = rated | {button.what for line in adept.sheet.buttons.values() for button in line}
    for what in rolls:
        page = visit(table.player, url("rolls:roll", adept, what))
        assert "to succeed" in page.text, what
        assert "the chance was" in page.send().text, what
    assert {roll.attempt.what for roll in adept.rolls.all()} == rolls


@pytest.mark.parametrize(
    ("what", "field", "typed"),
    [
        ("skill:quickdraw:belt", "difficulty", "5"),
        ("skill:quickdraw:belt", "difficulty", "13"),
        ("skill:block_pain", "skipped", "11"),
        ("skill:hunting", "hours", "0"),
        ("skill:packing", "extra", ""),
    ],
)
def test_a_bad_answer_stands_beside_its_field_and_rolls_nothing(table, adept, what, field, typed):
    page = visit(table.player, url("rolls:roll", adept, what)).send(**{field: typed})
    assert (list(page.errors), page.values[field], adept.rolls.count()) == ([field], typed, 0)
    assert fresh(adept).state == adept.state
