"""What attributes do to numbers and to other rolls."""

from itertools import product

import pytest

from rules.catalogue.house_rules import HouseRules
from rules.checks.rolls import Actor, Attempt
from rules.expressions.dice import RandomDice
from rules.systems import with_house_rules
from tests.rules.support import (
    BOOK,
    SYSTEM,
    character,
    inputs,
    opposed,
    rating,
    roll,
    stat,
    unopposed,
)

THIEF = character("Pick Pockets 3", dexterity=14)


def remarks(traits):
    [found] = SYSTEM.sheet(character(traits=traits)).traits
    return " ".join(remark.text for remark in found.remarks)


def their_switches(skill, opponent, **answers):
    attempt = Attempt(what=f"skill:{skill}", opposed=True, answers=answers)
    other = Actor("Reuben", opponent) if opponent else None
    return [q.label for q in SYSTEM.opposition(Actor("Garth", THIEF), attempt, other)]


@pytest.mark.parametrize(("level", "agility"), list(product([1, 2, 3], [12, 13])))
def test_a_limp_takes_exactly_its_level_off_agility_and_movement(level, agility):
    state = character(traits=f"Bad Limp {level}", agility=agility)
    assert (stat(state, "AG"), stat(state, "TM")) == (agility - level, 12 - level)


def test_fat_takes_exactly_its_points_off_constitution_and_exhaustion():
    state = character("Endurance 1", "Fat 3")
    assert (stat(state, "CON"), stat(state, "Exhaustion")) == (9, 12 + 1 - 3)


def test_of_contacts_in_several_areas_the_highest_counts():
    state = character("Scrounging 1", "Contacts 2 (Docks), Contacts 2 (Court), Contacts (Temple)")
    assert rating(state, "Scrounging") == 6 + 2 + 2


def test_likeable_helps_at_court_only_under_a_house_rule():
    courtier = character("Courtly Graces 1", "Very Likeable")
    house_rules = HouseRules(settings={"likeable_at_court": True}).model_dump_json()
    system = with_house_rules("world-of-empire", house_rules)
    assert unopposed(courtier, "Courtly Graces").rating.total == 7
    assert unopposed(courtier, "Courtly Graces", system=system).rating.total == 9


@pytest.mark.parametrize(
    ("trait", "rolled", "switch"),
    [
        ("Extremely Good Memory", "intelligence", "when_remembering"),
        ("Blooded", "willpower", "when_gruesome_scene"),
        ("Don't Get Seasick", "fortitude", "when_against_seasickness"),
    ],
)
def test_some_rolls_need_no_dice(trait, rolled, switch):
    state = character(traits=trait)
    assert inputs(state, rolled)[switch].label.endswith("(automatic)")
    sure = unopposed(state, rolled, difficulty=99, **{switch: True})
    assert (sure.odds().success, roll(sure).result) == (1, "success")
    assert unopposed(state, rolled, difficulty=99).odds().success == 0


def test_a_very_good_memory_still_rolls():
    state = character(traits="Very Good Memory")
    assert unopposed(state, "intelligence", when_remembering=True).rating.total == 12 + 8


def test_the_clumsy_fumble_sooner_against_someone_and_the_deft_get_no_save():
    def pick(traits):
        return opposed(character("Pick Pockets 3", traits, dexterity=14), "Pick Pockets")

    assert roll(pick("Very Clumsy"), 1, 11).headline == "Failed by 7"
    assert roll(pick("Very Clumsy"), 1, 12).headline == "Fumbled by 8"
    assert roll(pick("Very Deft"), 1, 14).headline == "Fumbled by 10"
    ways = sum(a + 13 - (b + 10) <= -8 for a, b in product(range(1, 21), repeat=2))
    assert pick("Very Clumsy").odds().fumble * 400 == ways


def test_a_won_contest_says_by_how_much():
    assert roll(opposed(THIEF, "Pick Pockets", their_level=3), 10, 10, 4, 9).headline == "Won by 5"


def test_an_opponent_has_the_switches_that_bear_on_their_answer():
    guard = character("Attentiveness 1", "Very Heavy Sleeper, Easily Seduced, Cold Resistant")
    assert their_switches("pick_pockets", guard) == ["While asleep (−2)"]
    assert their_switches("pick_pockets", guard, resists="skill:tracking") == []
    assert their_switches("persuasion", guard) == []
    asleep = opposed(THIEF, "Pick Pockets", guard, their_when_asleep=True)
    assert asleep.opponent.rating.total == 8 - 2


def test_without_their_sheet_every_switch_that_could_matter_is_offered_without_a_number():
    assert {"While asleep", "At night", "By ear"} < {*their_switches("pick_pockets", None)}


@pytest.mark.parametrize(
    ("traits", "answers"),
    [
        ("", {"resists": "skill:musician"}),
        ("Extremely Hard of Hearing", {"their_when_by_hearing": True}),
    ],
)
def test_an_opponent_who_cannot_answer_loses_even_on_a_20(traits, answers):
    check = opposed(THIEF, "Pick Pockets", character(traits=traits), **answers)
    assert roll(check, 10, 10, 20).result == "success"
    assert check.odds().success == check.odds().unaided


@pytest.mark.parametrize(
    "pick", ["Climbing rolls", "d30 attack rolls", "saving rolls from Fumbles", "WP", "Curious"]
)
def test_lucky_can_name_any_kind_of_roll(pick):
    assert SYSTEM.faults(character(traits=f"Very Lucky ({pick})")) == []


@pytest.mark.parametrize(
    ("trait", "problem"),
    [
        ("Very Lucky (Clmbing)", "“Clmbing”, which is not a roll"),
        ("Very Unlucky (Marathon)", "“Marathon”, which is not a roll"),
        ("Very Lucky (Singing, Climbing)", "no level left for Climbing"),
    ],
)
def test_a_pick_that_does_nothing_is_a_fault_and_is_marked_on_the_sheet(trait, problem):
    [fault] = SYSTEM.faults(character(traits=trait))
    assert problem in fault.text
    assert problem in remarks(trait)


def test_extremely_lucky_covers_luck_and_two_other_rolls():
    assert "Luck, Singing and Climbing" in remarks("Extremely Lucky (Singing, Climbing)")
    assert "2 more rolls are still to be named" in remarks("Extremely Lucky")


def test_unlucky_can_name_a_vice():
    state = character(traits="Curious, Very Unlucky (Curious)")
    attempt = Attempt(what="trait:curious:curiosity")
    assert roll(SYSTEM.check(Actor("Garth", state), attempt, None), 20, 1, 9).result == "failure"


def test_luck_counts_for_a_group_only_if_all_have_it():
    mixed = unopposed(character(traits="Lucky"), "luck", mixed_group=True)
    assert len(mixed.roll(RandomDice(1)).stages[0].throws[0].dice) == 1
    assert "mixed_group" not in inputs(character(), "luck")


def test_a_modifier_to_a_missing_rule_is_shown_and_said_to_be_one():
    assert remarks("Very Shock Resistant") == "Shock Rolls +20. Not in the rulebook: Shock."


def test_every_situation_that_an_attribute_names_exists():
    for trait in BOOK.traits.values():
        named = {key for rule in trait.checks for key in rule.situations}
        assert named | {sure.when for sure in trait.certainties} <= BOOK.situations.keys()
        assert trait.optional_effects.keys() <= BOOK.settings.keys()


def test_a_very_poor_memory_risks_points_on_18_19_and_20():
    assert 20 - stat(character(traits="Very Poor Memory"), "Skill Loss Range") == 18
