"""Every secondary stat is 6, so a rating is 6 + 2 × level."""

from fractions import Fraction

import pytest

from rules.catalogue.schema import Effect
from rules.character.state import Condition
from tests.rules.support import character, roll, stat, unopposed
from tests.rules.systems.world_of_empire.skill_rolls.support import (
    asks,
    attempt,
    buttons,
    difficulty,
    every_outcome,
    told,
)

DRAW = "skill:quickdraw:belt"
WISE = "skill:weaponwise:sword"


@pytest.mark.parametrize(
    ("answers", "initiative", "attack_and_defense"),
    [
        ({"difficulty": 12}, -4, 0),
        ({"difficulty": 6}, -10, -6),
        ({"difficulty": 8, "missile": True}, -16, -8),
        ({"difficulty": 10, "sheath": True}, -2, -2),
        ({"difficulty": 12, "sheath": True}, 0, 0),
    ],
)
def test_a_quickdraw_leaves_its_penalties_on_the_sheet(answers, initiative, attack_and_defense):
    before = character("Quickdraw (Belt) 2")
    after = roll(attempt(before, DRAW, **answers), 15, 1).difference.applied_to(before)
    kind = "Missile" if answers.get("missile") else "Melee"
    moved = [stat(after, n) - stat(before, n) for n in (f"{kind} Initiative", "Attack", "Defense")]
    assert moved == [initiative, attack_and_defense, attack_and_defense]


def test_a_failed_quickdraw_leaves_nothing():
    assert not roll(attempt(character("Quickdraw (Belt) 2"), DRAW), 2, 20).difference


def test_a_cut_down_sheath_fumbles_on_a_2():
    check = attempt(character(), "skill:quickdraw", sheath=True)
    assert check.odds().fumble == Fraction(2, 20)
    assert roll(check, 2, 1, 1).result == "fumble"


def test_blocking_pain_in_a_second_adds_10_and_costs_6_initiative():
    state = character("Block Pain 3")
    assert difficulty(attempt(state, "skill:block_pain", minus=4)) == 12
    hurried = attempt(state, "skill:block_pain", minus=4, skipped=10)
    assert difficulty(hurried) == 22
    assert "−6 Initiative" in told(roll(hurried, 20, 1))


def test_a_blocked_pain_no_longer_weighs_on_rolls():
    wound = Condition(name="Cut", effects=(Effect(targets=("roll:*",), amount=-3),))
    hurt = character("Block Pain 3").put("conditions", "cut", wound)
    check = attempt(hurt, "skill:block_pain", pain="cut")
    numb = roll(check, 20, 1).difference.applied_to(hurt)
    assert difficulty(check) == 11
    assert [unopposed(state, "Climbing").rating.total for state in (hurt, numb)] == [1, 4]


@pytest.mark.parametrize(
    ("face", "words"),
    [(2, "up to 5 and pay 3"), (3, "up to 4 and pay 3"), (5, "up to 4"), (6, "as usual")],
)
def test_breath_control_saves_one_at_its_level_and_two_at_half(face, words):
    assert words in told(roll(attempt(character("Breath Control 5"), "skill:breath_control"), face))


def test_breath_control_on_guard_recovers_exhaustion():
    check = attempt(character("Breath Control 4"), "skill:breath_control", guarding=True)
    assert (check.odds().success, roll(check, 1).headline) == (Fraction(4, 10), "Recovers 2")


@pytest.mark.parametrize(
    ("skills", "traits", "twelfths"),
    [
        ("Combat Position 1", "", 0),
        ("Combat Position 5", "", 2),
        ("Combat Position 5", "Deft 2", 4),
        ("Honan Fighting Style 6", "Exotic Background", 3),
    ],
)
def test_a_combat_fumble_is_saved_on_a_d12_of_half_combat_position(skills, traits, twelfths):
    check = attempt(character(skills, traits), "fumble_save:combat_position")
    assert check.odds().success == Fraction(twelfths, 12)
    assert roll(check, twelfths + 1).result == "fumble"


def test_weaponwise_chooses_its_strike_from_level_4():
    assert "aim" not in asks(character("Weaponwise (Sword) 3"), WISE)
    adept = character("Weaponwise (Sword) 4")
    assert attempt(adept, WISE, aim="disarm").rating.total == 6 + 10
    assert attempt(adept, WISE, aim="break", damage=3).rating.total == 3 + 10


def test_below_level_4_a_d6_chooses_the_strike():
    check = attempt(character("Weaponwise (Sword) 3"), WISE)
    assert "disarmed" in told(roll(check, 3, 20, 1))
    assert "breaks" in told(roll(check, 4, 20, 1))


def test_a_weapon_is_deflected_on_a_d12_and_a_noli_thrusts_on_1_or_2():
    state = character("Sword 5\nImperial Two Weapons 1")
    assert attempt(state, "deflect:weapon_sword").odds().success == Fraction(5, 12)
    assert attempt(state, "noli:imperial_two_weapons").odds().success == Fraction(2, 6)


def test_a_honan_has_the_buttons_of_the_skills_that_the_style_grants():
    honan = character("Honan Fighting Style 2", "Exotic Background")
    assert {"fall:acrobat", "fumble_save:combat_position"} <= buttons(honan)


@pytest.mark.parametrize(
    ("skills", "traits", "what"),
    [
        ("Weaponwise (Sword) 2", "", WISE),
        ("Combat Position 6", "Lucky 2 (fumble saves)", "fumble_save:combat_position"),
        ("Combat Position 6", "Unlucky 2 (fumble saves)", "fumble_save:combat_position"),
    ],
)
def test_the_odds_are_those_of_every_way_the_dice_can_fall(skills, traits, what):
    check = attempt(character(skills, traits), what)
    fallen = list(every_outcome(check))
    counted = [sum(c for o, c in fallen if o.result == result) for result in ("success", "fumble")]
    assert counted == [check.odds().success, check.odds().fumble]


def test_a_lucky_save_keeps_the_lower_die():
    lucky = character("Combat Position 6", "Lucky 2 (fumble saves)")
    assert roll(attempt(lucky, "fumble_save:combat_position"), 12, 3).result == "success"
