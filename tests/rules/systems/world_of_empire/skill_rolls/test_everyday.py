"""Every secondary stat is 6, so a rating is 6 + 2 × level."""

from fractions import Fraction

import pytest

from tests.rules.support import character, inputs, opposed, roll
from tests.rules.systems.world_of_empire.skill_rolls.support import (
    TODAY,
    asks,
    attempt,
    buttons,
    difficulty,
    told,
    with_settings,
)

READ = "read:non_verbal_communication"


@pytest.mark.parametrize(
    ("face", "words"),
    [(5, "full damage of 21"), (14, "halved, from 21 to 10"), (15, "quartered, from 21 to 5")],
)
def test_a_broken_fall_is_halved_or_quartered_and_never_tried_again(face, words):
    outcome = roll(attempt(character("Acrobat 3"), "fall:acrobat", damage=21), face, 5)
    assert (words in told(outcome), outcome.retry) == (True, "")


def test_anyone_can_try_to_break_a_fall():
    check = attempt(character(), "skill:acrobat", falling=True)
    assert (check.rating.total, difficulty(check)) == (4, 12)
    assert "halved" in told(roll(check, 10, 1))
    assert not told(roll(attempt(character(), "skill:acrobat"), 10, 1))


def test_six_hours_of_hunting_made_by_3_find_three_animals():
    check = attempt(character("Hunting 2"), "skill:hunting", hours=6)
    assert difficulty(check) == 16
    assert "3 encounters" in told(roll(check, 10, 1))
    assert difficulty(attempt(character(), "skill:hunting", hours=24)) == 0


@pytest.mark.parametrize(("extra", "spaces", "expected"), [(3, 9, 7), (1, 3, 7), (1, 4, 6)])
def test_packing_is_against_6_and_the_extra_less_a_quarter_of_the_luggage(extra, spaces, expected):
    assert difficulty(attempt(character(), "skill:packing", extra=extra, spaces=spaces)) == expected


@pytest.mark.parametrize("skill", ["Persuasion", "Sex Appeal", "Leadership", "Courtly Graces"])
@pytest.mark.parametrize(("face", "bonus"), [(10, 2), (11, 4)])
def test_grooming_helps_reaction_skills_with_those_who_care(skill, face, bonus):
    plain = character(f"Grooming 2\n{skill} 1")
    groomed = roll(attempt(plain, "skill:grooming"), face, 1).difference.applied_to(plain)
    assert opposed(groomed, skill).rating.total == 7
    assert opposed(groomed, skill, when_well_groomed=True).rating.total == 7 + bonus


def test_grooming_lasts_the_day_and_does_not_stack():
    state = character("Grooming 2")
    for _ in range(2):
        state = roll(attempt(state, "skill:grooming"), 20, 1).difference.applied_to(state)
    assert [condition.ends for condition in state.conditions.values()] == [TODAY + 1]
    assert "when_well_groomed" not in inputs(state, "Lying")


@pytest.mark.parametrize(
    ("skill", "what"),
    [
        ("Survival (Jungle)", "crossover:survival_tropical_jungle_swamp"),
        ("Thrown Weapon (Rock)", "crossover:thrown_weapon:rock"),
    ],
)
def test_a_similar_terrain_or_missile_is_four_levels_lower(skill, what):
    assert attempt(character(f"{skill} 6"), what).rating.total == 6 + 2 * 2
    assert what not in buttons(character(f"{skill} 3"))


@pytest.mark.parametrize("skill", ["Scholar", "Theological Studies"])
def test_a_scholar_knows_1_percent_a_level_and_10_in_a_specialty_from_level_4(skill):
    what = f"recall:{skill.lower().replace(' ', '_')}:ghosts"
    assert not asks(character(f"{skill} (Ghosts) 3"), what)
    sage = character(f"{skill} (Ghosts) 4")
    assert attempt(sage, what).odds().success == Fraction(4, 100)
    special = attempt(sage, what, specialty=True)
    assert special.odds().success == Fraction(424, 1000)
    results = [roll(special, *faces).result for faces in [(4, 99), (5, 4), (5, 5)]]
    assert results == ["success", "success", "failure"]


@pytest.mark.parametrize("against", [None, character(willpower=15)])
@pytest.mark.parametrize(("follower", "resistance"), [(False, 15), (True, 7)])
def test_a_command_meets_willpower_or_half_of_a_followers(against, follower, resistance):
    leader = character("Leadership 3")
    check = attempt(leader, "command:leadership", against, their_rating=15, follower=follower)
    outcome = roll(check, 10, 3, 4, 1)
    assert [throw.total for throw in outcome.stages[0].throws] == [26, 1 + resistance]
    assert "obeyed at once" in told(outcome)


def test_a_led_group_works_at_its_best_rating_with_a_bonus_for_each_helper():
    leader, group = character("Leadership 1\nBoating 2"), "group:leadership"
    assert attempt(leader, group, skill="boating", best_rating=8).rating.total == 10
    assert attempt(leader, group, skill="engineer", best_rating=15, helpers=2).rating.total == 17
    generous = with_settings(group_help=3)
    assert attempt(leader, group, system=generous, skill="boating", helpers=2).rating.total == 16


@pytest.mark.parametrize(("level", "expected"), [(9, 16), (10, 10)])
def test_another_race_is_harder_to_read_for_all_but_a_master(level, expected):
    reader = character(f"Non-verbal Communication {level}")
    assert difficulty(attempt(reader, READ, strangeness=6)) == expected


def test_catching_a_lie_has_no_fumble_and_no_second_try():
    check = attempt(character("Non-verbal Communication 2"), READ, purpose="lie")
    assert (check.odds().fumble, roll(check, 1, 20).retry) == (0, "")
