"""Roll-offs against another character."""

import pytest

from rules.errors import Refusal
from tests.rules.support import character, inputs, opposed, roll, with_ties_succeeding

GARTH = character("Pick Pockets 3", dexterity=14)


def pick(**answers):
    usual = {"difficulty": 5, "their_name": "Reuben", "their_rating": 26, "their_level": 4}
    return opposed(GARTH, "Pick Pockets", **usual | answers)


def totals(outcome):
    return [[throw.total for throw in stage.throws] for stage in outcome.stages]


def to_resist(outcome):
    return outcome.stages[1].throws[1].bonus.total


def resistance(check):
    return check.opponent.rating.total


def test_the_rulebooks_pickpocket_does_well_and_is_caught():
    check = pick()
    outcome = roll(check, 9, 7, 11, 13)
    assert check.rating.total == 13
    assert totals(outcome) == [[22, 12], [37, 28]]
    assert outcome.stages[0].verdict == "Made by 10"
    assert to_resist(outcome) == 15
    assert (outcome.result, outcome.headline, outcome.retry) == ("failure", "Lost by 9", "")


def test_a_first_stage_made_by_9_adds_nothing():
    assert to_resist(roll(pick(), 8, 7, 11, 13)) == 5


def test_the_actor_succeeds_when_the_opponent_fails_or_ties():
    assert roll(pick(their_rating=5), 8, 7, 9, 10).result == "success"
    assert roll(pick(their_rating=5), 8, 7, 10, 10).result == "success"
    assert roll(pick(their_rating=5), 8, 7, 11, 10).result == "failure"


def test_where_ties_succeed_they_do_so_for_both_sides():
    outcome = roll(pick(their_rating=5, system=with_ties_succeeding()), 2, 10, 10, 10)
    assert [stage.passed for stage in outcome.stages] == [True, True]


@pytest.mark.parametrize(
    ("lead", "bonus"),
    [(-5, 0), (0, 0), (1, 4), (3, 4), (4, 8), (6, 8), (7, 12), (9, 12), (10, 20), (30, 20)],
)
def test_a_lead_in_levels_raises_the_opponents_difficulty(lead, bonus):
    thief = character(f"Pick Pockets {5 + lead}")
    check = opposed(thief, "Pick Pockets", difficulty=6 + 2 * (5 + lead), their_level=5)
    assert to_resist(roll(check, 11, 10, 1, 1)) - check.difficulty.total == bonus


def test_the_lead_and_the_10_add_up():
    assert to_resist(roll(pick(their_level=0), 9, 7, 11, 13)) == 5 + 10 + 4


def test_failing_by_9_goes_unnoticed_and_allows_one_more_try():
    outcome = roll(pick(), 3, 20)
    assert (outcome.result, outcome.headline) == ("failure", "Failed by 9")
    assert outcome.retry == "Try once more at difficulty 15"


def test_failing_by_10_is_a_fumble_with_no_save_and_no_retry():
    outcome = roll(pick(), 2, 20)
    assert (outcome.result, outcome.retry) == ("fumble", "")


def test_a_natural_1_is_nothing_special_against_an_opponent():
    assert roll(pick(their_rating=0), 1, 1, 1, 20).result == "success"


def test_the_retry_is_10_harder_for_both_sides():
    outcome = roll(pick(number=2), 10, 7, 11, 13)
    assert totals(outcome) == [[23, 22], [37, 28]]


def test_a_failed_retry_is_noticed_and_is_the_last():
    outcome = roll(pick(number=2), 9, 7)
    assert (outcome.result, outcome.retry) == ("failure", "")
    assert "notices" in outcome.consequences[0]


@pytest.mark.parametrize("skill", ["Pick Pockets", "Persuasion"])
def test_a_third_attempt_is_refused(skill):
    with pytest.raises(Refusal, match="only one more try"):
        opposed(GARTH, skill, number=3)


def test_a_chosen_difficulty_cannot_be_below_0():
    assert pick(difficulty=0).difficulty.total == 0
    with pytest.raises(Refusal) as refusal:
        pick(difficulty=-1)
    assert refusal.value.field == "difficulty"


def test_a_character_answers_a_pickpocket_with_attentiveness():
    outcome = roll(pick(against=character("Attentiveness 2", "Alert")), 8, 7, 10, 10)
    assert totals(outcome)[1] == [10 + 6 + 4 + 1, 10 + 5 + 4]


def test_an_untrained_opponent_answers_at_minus_2_and_counts_as_level_0():
    thief = character("Pick Pockets 4")
    outcome = roll(opposed(thief, "Pick Pockets", character(), difficulty=14), 11, 10, 10, 10)
    assert totals(outcome)[1] == [10 + 4, 10 + 14 + 8]


def test_a_lie_is_answered_with_non_verbal_communication_unless_another_skill_is_chosen():
    judge = character("Non-verbal Communication 3, Magistracy 5")
    assert resistance(opposed(GARTH, "Lying", judge)) == 12
    assert resistance(opposed(GARTH, "Lying", judge, resists="skill:magistracy")) == 16


def test_a_musician_answers_on_the_same_instrument_or_else_their_best():
    rival = character("Musician (Lute) 1, Musician (Harp) 5, Musician (Drum) 2")
    bard = character("Musician (Lute) 4, Musician (Flute) 4")
    assert resistance(opposed(bard, "Musician (Lute)", rival)) == 6 + 2
    assert resistance(opposed(bard, "Musician (Flute)", rival)) == 6 + 10


def test_the_terms_give_away_none_of_the_opponents_numbers():
    assert "26" not in pick().terms
    assert "26" not in opposed(GARTH, "Persuasion", their_rating=26).terms


@pytest.mark.parametrize("skill", ["Courtly Graces", "Leadership", "Persuasion", "Sex Appeal"])
def test_a_reaction_skill_adds_1_a_level_and_2d6_against_willpower(skill):
    outcome = roll(opposed(character(f"{skill} 4"), skill, character(willpower=15)), 10, 3, 4, 11)
    assert totals(outcome) == [[10 + 3 + 4 + 6 + 4, 11 + 15]]
    assert outcome.result == "success"


def test_an_untrained_reaction_skill_still_adds_its_2d6():
    assert totals(roll(opposed(character(), "Persuasion"), 10, 3, 4, 11))[0][0] == 10 + 7 + 4


def test_a_reaction_skill_fumbles_and_retries_like_any_opposed_roll():
    assert roll(opposed(character(), "Persuasion"), 5, 1, 1, 9).retry
    assert roll(opposed(character(), "Persuasion"), 5, 1, 1, 10).result == "fumble"
    again = roll(opposed(character(), "Persuasion", number=2), 15, 1, 1, 1)
    assert (totals(again), again.retry) == ([[21, 1 + 11 + 10]], "")


def test_a_follower_resists_with_half_willpower():
    assert resistance(opposed(GARTH, "Leadership", follower=True, their_rating=13)) == 6
    assert resistance(opposed(GARTH, "Leadership", character(willpower=13), follower=True)) == 6
    assert "follower" not in inputs(GARTH, "Persuasion", opposed=True)


@pytest.mark.parametrize(
    ("trait", "skill", "willpower"),
    [
        ("Very Easily Seduced", "Sex Appeal", 4),
        ("Very Easily Seduced", "Persuasion", 12),
        ("Very Gullible", "Persuasion", 10),
        ("Very Gullible", "Sex Appeal", 10),
        ("Very Gullible", "Leadership", 12),
        ("Very Torture Resistant", "Questioning", 20),
        ("Very Vain", "Persuasion", 12),
    ],
)
def test_the_opponents_attributes_bear_on_their_willpower(trait, skill, willpower):
    assert resistance(opposed(GARTH, skill, character(traits=trait))) == willpower


def test_flattery_works_on_the_vain():
    vain = character(traits="Very Vain")
    assert resistance(opposed(GARTH, "Persuasion", vain, flattery=True)) == 10


def test_a_lucky_opponent_rolls_their_willpower_twice():
    check = opposed(GARTH, "Persuasion", character(traits="Very Lucky (WP)"))
    assert totals(roll(check, 10, 3, 4, 2, 19))[0][1] == 19 + 12
