"""Casting. The Honan here has Acumen 6 and Focus 5, which is a rating of 16."""

from fractions import Fraction
from itertools import product

import pytest

from rules.catalogue.house_rules import HouseRules
from rules.character.state import Item
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.systems import with_house_rules
from tests.rules.support import BOOK, SYSTEM, character, inputs, roll, stat, unopposed, what

TODAY = 1000
PRINTED = {
    "Armour": 10 + 2,
    "Barrier": 12,
    "Bolt": 16,
    "Cleave": 17,
    "Edge": 14 + 2,
    "Guide": 14,
    "Heal": 11 + 4,
    "Increase": 25,
    "Perceive": 14,
    "POW! Punch": 12,
    "POW! Bash": 14,
    "POW! Strike": 15,
    "Project": 14,
    "Sensitize": 13,
    "Shield": 14,
    "Telepathy": 14,
}
HONAN = character("Focus 5, Archery 1\n" + "\n".join(PRINTED))


def cast(name, state=HONAN, number=1, system=SYSTEM, **answers):
    attempt = Attempt(what=what(name), answers=answers, number=number)
    return system.check(Actor("Kesh", state, TODAY), attempt, None)


def difficulty(name, state=HONAN, **answers):
    return cast(name, state, **answers).roll_off.difficulty.total


def made_by(margin, name, *faces, state=HONAN, **answers):
    """The modifier is whatever brings two equal dice to this margin."""
    modifier = margin + difficulty(name, state, **answers) - 16
    outcome = roll(cast(name, state, modifier=modifier, **answers), 10, 10, *faces)
    return outcome.difference.applied_to(state), " ".join(outcome.consequences)


def moved(state, *names):
    return [stat(state, name) - stat(HONAN, name) for name in names]


def test_all_16_have_their_printed_difficulty():
    assert sum("discipline" in skill.tags for skill in BOOK.skills.values()) == len(PRINTED) == 16
    assert {name: difficulty(name, strength=1) for name in PRINTED} == PRINTED
    assert {cast(name).rating.total for name in PRINTED} == {16}


def test_a_discipline_that_is_not_known_cannot_be_cast():
    with pytest.raises(Refusal, match="cannot try"):
        cast("Bolt", character("Focus 5"))


def test_armour_8_made_by_3():
    assert difficulty("Armour", strength=8) == 26
    assert "−2 to Attack" in cast("Armour", strength=8).terms
    state, told = made_by(3, "Armour", strength=8)
    assert "3 hours" in told
    combat = moved(state, "Attack", "Defense", "Melee Initiative", "TM", "Force Armour")
    assert combat == [-2, -2, -2, -4, 8]


def test_armour_cast_again_replaces_itself_and_is_free_below_4_points():
    heavy, _ = made_by(3, "Armour", strength=8)
    light, told = made_by(3, "Armour", state=heavy, strength=3)
    assert moved(light, "Attack", "TM", "Force Armour") == [0, 0, 3]
    assert "Attack" not in told


def test_healing_7_minuses_is_difficulty_39_and_3_hours():
    assert difficulty("Heal", strength=7) == 39
    assert "3 hours of meditation" in made_by(1, "Heal", strength=7)[1]
    assert "1 hour of meditation" in cast("Heal", strength=5).terms


def test_edge_3_is_difficulty_20_and_shield_made_by_4_is_23_for_4_rounds():
    assert difficulty("Edge", strength=3) == 20
    assert moved(made_by(1, "Edge", strength=3)[0], "Blade Damage") == [3]
    state, told = made_by(4, "Shield")
    assert moved(state, "Shield against Missiles") == [23]
    assert "4 rounds" in told


@pytest.mark.parametrize(
    ("name", "answers", "sides", "bonus"),
    [
        ("Bolt", {}, 3, 2),
        ("Bolt", {"form": "Through a metal focus"}, 6, 10),
        ("POW! Punch", {}, 3, 2),
        ("POW! Bash", {}, 4, 2),
        ("POW! Strike", {}, 6, 5),
    ],
)
def test_damage_when_made_by_5(name, answers, sides, bonus):
    assert made_by(5, name, sides, **answers)[1].startswith(f"{sides + bonus} damage")
    with pytest.raises(ValueError, match=f"d{sides} cannot"):
        made_by(5, name, sides + 1, **answers)


def test_choosing_where_a_blow_lands_adds_6():
    assert difficulty("POW! Bash", aimed=True) == 20


@pytest.mark.parametrize(
    ("name", "margin", "lasts", "days"),
    [
        ("Barrier", 24, "24 hours", 1),
        ("Perceive", 25, "25 hours", 2),
        ("Increase", 30, "30 minutes", 1),
        ("Edge", 1, "1 round", 1),
        ("Telepathy", 6, "6 rounds", 1),
        ("Sensitize", 6, "6 rounds", 1),
        ("Project", 6, "1 round", 1),
    ],
)
def test_how_long_it_lasts(name, margin, lasts, days):
    [condition] = made_by(margin, name)[0].conditions.values()
    assert (condition.lasts, condition.ends) == (lasts, TODAY + days)


@pytest.mark.parametrize(
    ("form", "gains"),
    [("Attack and Defense", [2, 2]), ("Attack alone", [5, 0]), ("Defense alone", [0, 5])],
)
def test_increase_gives_half_focus_to_both_or_all_of_it_to_one(form, gains):
    assert moved(made_by(1, "Increase", form=form)[0], "Attack", "Defense") == gains


def test_guide_adds_its_margin_to_one_shot():
    state, _ = made_by(7, "Guide")
    usual = unopposed(state, "Archery").rating.total
    assert unopposed(state, "Archery", when_guided_shot=True).rating.total == usual + 7


def test_guide_does_nothing_for_a_punch():
    bow, punch = SYSTEM.sheet(made_by(7, "Guide")[0]).fighting.ways
    assert ("The guided shot" in bow.when, "The guided shot" in punch.when) == (True, False)


def test_edge_adds_to_the_damage_of_blades_only():
    state, _ = made_by(1, "Edge", strength=3)
    for name in ("sword", "mace"):
        gear = {"skill": f"weapon_{name}", "damage": "d8+1"}
        state = state.put("items", name, Item(name=name, kind="weapon", gear=gear))
    damage = {way.name: str(way.damage) for way in SYSTEM.sheet(state).fighting.ways}
    assert damage == {"sword": "d8+4", "mace": "d8+1", "Bow": "", "Punch": ""}


def test_cleave_blunts_the_blade_until_an_hours_sharpening_for_each_die():
    cleave, blunt = made_by(9, "Cleave", strength=2)[0].conditions.values()
    assert (cleave.lasts, blunt.lasts, blunt.ends) == (
        "1 round",
        "until 2 hours of sharpening",
        None,
    )


def test_sensitizing_for_good_costs_3_points_once_and_only_if_it_works():
    for_good = {"form": "For good (3 skill points)", "object": "Dagger"}
    with pytest.raises(Refusal, match="you have 0"):
        cast("Sensitize", **for_good)
    rich = HONAN.but(points=10)
    assert made_by(-1, "Sensitize", state=rich, **for_good)[0].points == 10
    state, _ = made_by(1, "Sensitize", state=rich, **for_good)
    assert (state.points, [c.ends for c in state.conditions.values()]) == (7, [None])
    with pytest.raises(Refusal, match="already"):
        cast("Sensitize", state, object="dagger")


def test_a_barrier_keeps_the_casters_own_attacks_in():
    state, _ = made_by(1, "Barrier")
    assert difficulty("Shield", state) == 14
    with pytest.raises(Refusal, match="Barrier"):
        cast("Bolt", state)


def test_each_failure_adds_5_to_that_discipline_until_it_is_studied():
    state, _ = made_by(-1, "Shield")
    state, _ = made_by(-1, "Shield", state=state)
    assert [difficulty("Shield", state), difficulty("Guide", state)] == [24, 14]
    assert difficulty("Shield", state, number=3) == 24
    assert difficulty("Shield", made_by(1, "Shield", state=state)[0]) == 24
    assert difficulty("Shield", state, studied=True) == 14
    assert "studied" not in inputs(made_by(1, "Shield", state=state, studied=True)[0], "Shield")


def test_a_retry_does_not_repeat_the_study_before_the_first_try():
    state, _ = made_by(-1, "Shield", state=made_by(-1, "Shield")[0], studied=True)
    assert difficulty("Shield", state, number=2, studied=True) == 19


def test_failing_by_10_rolls_on_the_campaigns_own_table():
    house_rules = HouseRules(tables={"psionic_fumbles": ("Frogs.", "Newts.")}).model_dump_json()
    bolt = cast("Bolt", system=with_house_rules("world-of-empire", house_rules))
    assert roll(bolt, 2, 11).result == "failure"
    outcome = roll(bolt, 2, 12, 2)
    assert (outcome.result, outcome.consequences) == ("fumble", ("Newts.",))


def test_a_natural_1_is_saved_on_half_the_focus_level():
    assert [roll(cast("Bolt"), 1, 1, save).result for save in (2, 3)] == ["failure", "fumble"]


def test_the_odds_count_both_kinds_of_fumble_once():
    throws = list(product(range(1, 21), range(1, 21), range(1, 11)))
    made = sum(mine > 1 and mine > theirs for mine, theirs, _ in throws)
    fumbled = sum(theirs - mine >= 10 or (mine == 1 and save > 2) for mine, theirs, save in throws)
    odds = cast("Bolt").odds()
    assert (odds.success, odds.fumble) == (Fraction(made, 4000), Fraction(fumbled, 4000))
