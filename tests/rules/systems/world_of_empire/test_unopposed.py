"""Roll-offs against a difficulty that the referee sets."""

import pytest

from rules.checks.rolls import Actor, Attempt, Outcome
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from tests.rules.support import SYSTEM, character, inputs, roll, unopposed, with_ties_succeeding


def climb(level=2, traits="", **answers):
    """At level 2 the rating is 10, like the usual difficulty."""
    return unopposed(character(f"Climbing {level}", traits), "Climbing", **answers)


def test_the_higher_total_wins_and_the_card_shows_both_sums():
    outcome = roll(climb(difficulty=5), 9, 7)
    assert (outcome.result, outcome.headline, outcome.retry) == ("success", "Made by 7", "")
    assert [throw.total for throw in outcome.stages[0].throws] == [19, 12]


def test_a_tie_fails_by_0():
    outcome = roll(climb(), 5, 5)
    assert (outcome.result, outcome.headline) == ("failure", "Failed by 0")


def test_a_table_can_let_ties_succeed():
    assert roll(climb(system=with_ties_succeeding()), 5, 5).result == "success"


def test_failing_by_10_is_no_fumble_without_an_opponent():
    assert roll(climb(), 2, 20).result == "failure"


def test_a_natural_20_can_still_fail():
    assert roll(climb(difficulty=30), 20, 1).result == "failure"


@pytest.mark.parametrize(
    ("level", "save", "result"),
    [(6, 3, "failure"), (6, 4, "fumble"), (7, 3, "failure"), (7, 4, "fumble"), (1, 1, "fumble")],
)
def test_a_natural_1_fails_and_fumbles_unless_a_d10_shows_half_the_level(level, save, result):
    assert roll(climb(level, difficulty=0, modifier=30), 1, 2, save).result == result


def test_a_natural_1_is_nothing_special_for_a_bare_stat():
    assert roll(unopposed(character(), "strength", difficulty=0), 1, 2).result == "success"


@pytest.mark.parametrize(("number", "difficulty"), [(1, 10), (2, 15), (3, 20), (7, 40)])
def test_each_retry_is_5_harder(number, difficulty):
    outcome = roll(climb(number=number), 2, 20)
    assert outcome.stages[0].throws[1].bonus.total == difficulty
    assert outcome.retry == f"Try again at difficulty {difficulty + 5}"


def test_untrained_is_2_below_the_rating_base_and_level_0_is_not():
    assert unopposed(character(), "Pick Locks").rating.total == 4
    assert unopposed(character("Pick Locks untrained +2"), "Pick Locks").rating.total == 4
    assert unopposed(character("Pick Locks 0"), "Pick Locks").rating.total == 6


def test_a_starred_skill_cannot_be_tried_until_its_base_is_paid():
    for skills in ("", "Brewer untrained +7"):
        with pytest.raises(Refusal, match="starred"):
            inputs(character(skills), "Brewer")
        with pytest.raises(Refusal, match="starred"):
            unopposed(character(skills), "Brewer")
    assert unopposed(character("Brewer 0"), "Brewer").rating.total == 6


def test_a_skill_without_a_rating_is_never_rolled():
    with pytest.raises(Refusal, match="no rating"):
        unopposed(character("Durshi 3"), "Durshi")


@pytest.mark.parametrize("what", ["", "stat:size", "stat:nerve", "skill:flying", "trait:lazy"])
def test_only_skills_and_rollable_stats_can_be_rolled(what):
    with pytest.raises(Refusal):
        SYSTEM.check(Actor("Garth", character()), Attempt(what=what), None)


def test_a_primary_stat_can_be_rolled_at_half_rounded_down():
    assert unopposed(character(willpower=13), "willpower", use="Half").rating.total == 6


def test_a_veterinarian_operates_with_precision():
    vet = character("Veterinarian 1", dexterity=20)
    assert unopposed(vet, "Veterinarian").rating.total == 6 + 2
    assert unopposed(vet, "Veterinarian", use="Operate").rating.total == 8 + 2


def test_very_clumsy_fumbles_up_to_a_3_on_physical_rolls_only():
    assert roll(climb(traits="Very Clumsy", difficulty=0), 3, 1, 10).result == "fumble"
    assert roll(climb(traits="Very Clumsy", difficulty=0), 4, 1).result == "success"
    poem = unopposed(character("Poetry 2", "Very Clumsy"), "Poetry", difficulty=0)
    assert roll(poem, 2, 1).result == "success"


def test_very_deft_adds_2_to_the_save_on_physical_rolls_only():
    assert roll(climb(traits="Very Deft"), 1, 1, 3).result == "failure"
    assert roll(climb(traits="Very Deft"), 1, 1, 4).result == "fumble"
    poem = unopposed(character("Poetry 2", "Very Deft"), "Poetry")
    assert roll(poem, 1, 1, 2).result == "fumble"


@pytest.mark.parametrize(("trait", "total"), [("Lucky", 12 + 17), ("Unlucky", 12 + 4)])
def test_a_luck_roll_is_made_twice_by_the_lucky_and_the_unlucky(trait, total):
    outcome = roll(unopposed(character(traits=trait), "luck"), 4, 17, 10)
    assert [throw.total for throw in outcome.stages[0].throws] == [total, 11 + 10]


def test_two_equal_dice_count_once():
    outcome = roll(unopposed(character(traits="Lucky"), "luck"), 9, 9, 10)
    assert outcome.stages[0].throws[0].total == 12 + 9


@pytest.mark.parametrize(
    ("traits", "dice"),
    [
        ("Lucky (Climbing)", 1),
        ("Very Lucky (climbing)", 2),
        ("Very Lucky (Singing, Climbing)", 1),
        ("Extremely Lucky (Singing, Climbing)", 2),
        ("Extremely Lucky (attack rolls;; Climb)", 2),
        ("Very Lucky (Climbing), Very Unlucky (Climbing)", 1),
    ],
)
def test_each_further_level_of_lucky_covers_one_more_roll(traits, dice):
    assert len(climb(traits=traits).roll(RandomDice(1)).stages[0].throws[0].dice) == dice


def test_only_the_die_that_is_kept_can_be_a_natural_1():
    assert roll(climb(traits="Very Lucky (Climbing)"), 1, 15, 3).result == "success"
    assert roll(climb(traits="Very Unlucky (Climbing)"), 1, 15, 3, 9).result == "fumble"


@pytest.mark.parametrize(("trait", "result"), [("Lucky", "failure"), ("Unlucky", "fumble")])
def test_the_better_of_two_fumble_saves_is_the_lower(trait, result):
    assert roll(climb(traits=f"Very {trait} (fumble saves)"), 1, 5, 9, 1).result == result


@pytest.mark.parametrize(
    ("trait", "skill"), [("Mute", "Singing"), ("Extremely Poor Swimmer", "Swimming")]
)
def test_an_attribute_can_rule_a_roll_out_and_is_named(trait, skill):
    with pytest.raises(Refusal, match=trait):
        inputs(character(traits=trait), skill)


def test_a_very_poor_swimmer_can_still_try():
    assert unopposed(character("Swimming 1", "Very Poor Swimmer"), "Swimming").rating.total == 6


def test_the_deaf_notice_things_but_not_by_ear():
    deaf = character("Attentiveness 1", "Extremely Hard of Hearing")
    assert inputs(deaf, "Attentiveness")["when_by_hearing"].label == "By ear (impossible)"
    assert unopposed(deaf, "Attentiveness").rating.total == 8
    with pytest.raises(Refusal, match="deaf"):
        unopposed(deaf, "Attentiveness", when_by_hearing=True)


def test_a_switch_is_offered_only_where_it_matters_and_counts_only_when_on():
    owl = character("Attentiveness 1", "Very Good Night Vision")
    assert list(inputs(owl, "Climbing")) == ["difficulty", "modifier"]
    assert inputs(owl, "Attentiveness")["when_at_night"].label == "At night (+2)"
    assert unopposed(owl, "Attentiveness").rating.total == 8
    assert unopposed(owl, "Attentiveness", when_at_night=True).rating.total == 10


def test_a_penalty_to_all_rolls_reaches_skills_and_stats():
    hot = character("Climbing 2", "Very Heat Susceptible")
    assert unopposed(hot, "Climbing", when_in_heat=True).rating.total == 8
    assert unopposed(hot, "willpower", use="Half", when_in_heat=True).rating.total == 4


def test_facing_one_phobia_does_not_bring_on_another():
    fears = "Afraid (Spiders), Very Afraid (Heights)"
    asked = inputs(character(traits=fears), "Climbing")
    assert asked["when_facing_phobia_spiders"].label == "Facing a phobia: Spiders (−4)"
    assert climb(traits=fears, when_facing_phobia_spiders=True).rating.total == 10 - 4
    assert climb(traits=fears, when_facing_phobia_heights=True).rating.total == 10 - 8
    assert climb(traits="Phobia", when_facing_phobia=True).rating.total == 10 - 4


def test_an_outcome_survives_being_stored_as_json():
    outcome = roll(climb(traits="Very Unlucky (Climbing)", number=2), 1, 15, 3, 9)
    assert Outcome.model_validate_json(outcome.model_dump_json()) == outcome


def test_fixed_dice_refuse_a_face_that_the_die_lacks():
    with pytest.raises(ValueError, match="d10 cannot show 11"):
        FixedDice(11).roll(10)


def test_seeded_dice_repeat_and_show_every_face():
    first, second = ([dice.roll(6) for _ in range(100)] for dice in (RandomDice(7), RandomDice(7)))
    assert first == second
    assert set(first) == {1, 2, 3, 4, 5, 6}
