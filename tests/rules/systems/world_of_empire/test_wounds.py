import pytest

from rules.character.conditions import ConditionLine, effects_on, general_minus
from rules.character.state import Condition
from tests.rules.support import SYSTEM, character, rating, unopposed
from tests.rules.systems.world_of_empire.test_disciplines import HONAN, made_by

RULES = SYSTEM.conditions


def hurt(state, **minuses):
    for name, minus in minuses.items():
        state = RULES.put(state, name, RULES.wound(state, name, minus, 10))
    return state


def minuses(state):
    return {name: general_minus(condition) for name, condition in state.conditions.items()}


@pytest.mark.parametrize(
    ("traits", "given", "suffered"),
    [
        ("", (3, 10), (3, 10)),
        ("Quick Healer 3", (3, 10), (3, 7)),
        ("Quick Healer 1", (3, 5), (3, 5)),
        ("Slow Healer 1", (3, 10), (3, 11)),
        ("Slow Healer 2", (3, 7), (3, 9)),
        ("Pain Resistant 1", (3, 10), (3, 10)),
        ("Pain Resistant 2", (3, 10), (2, 10)),
        ("Pain Resistant 3", (1, 10), (0, 10)),
        ("Pain Susceptible 2", (3, 10), (4, 10)),
        ("Pain Susceptible 2", (0, 10), (0, 10)),
    ],
)
def test_attributes_change_a_new_wound(traits, given, suffered):
    wound = RULES.wound(character(traits=traits), "Cut", *given)
    assert (general_minus(wound), wound.heals_in) == suffered


def test_a_wound_weighs_on_rolls_and_leaves_the_rating_alone():
    state = hurt(character("Singing 2"), cut=3)
    assert (rating(state, "Singing"), unopposed(state, "Singing").rating.total) == (10, 7)


def test_heal_takes_its_minuses_off_the_worst_wound_first():
    # The modifier of `made_by` does not know of the wounds' 5, so this is made by 1.
    state, told = made_by(6, "Heal", state=hurt(HONAN, cut=2, stab=3), strength=4)
    assert minuses(state) == {"cut": 1}
    assert "stab is healed. cut is down to −1." in told


def test_heal_leaves_other_minuses_alone():
    drunk = RULES.put(HONAN, "drunk", Condition(name="Drunk", effects=effects_on("roll:*", -2)))
    state, told = made_by(3, "Heal", state=drunk, strength=2)
    assert minuses(state) == {"drunk": 2}
    assert "No wound" in told


def test_blocked_pain_never_outlasts_its_wound_as_a_bonus():
    block = Condition(name="Pain blocked", effects=effects_on("roll:*", 3))
    state = hurt(character("Singing 2"), cut=3).put("conditions", "block_pain:cut", block)
    assert unopposed(hurt(state, cut=1), "Singing").rating.total == 10
    assert RULES.put(state, "cut", None).conditions == {}


@pytest.mark.parametrize(
    ("target", "amount", "lasts", "may_end"),
    [
        ("roll:*", -2, "the rest of today", False),
        ("stat:strength", -1, "", False),
        ("stat:attack", -2, "this round", True),
        ("stat:attack", 2, "", True),
    ],
)
def test_a_player_cannot_shrug_off_what_the_rules_inflicted(target, amount, lasts, may_end):
    condition = Condition(name="Something", effects=effects_on(target, amount), lasts=lasts)
    assert ConditionLine(SYSTEM.rulebook, "something", condition).player_may_end == may_end
