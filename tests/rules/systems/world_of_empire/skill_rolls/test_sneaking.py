"""Every secondary stat is 6, so a rating is 6 + 2 × level."""

from fractions import Fraction

import pytest

from rules.character.belongings import add_item
from rules.character.state import Item
from rules.errors import Refusal
from tests.rules.support import character, roll
from tests.rules.systems.world_of_empire.skill_rolls.support import asks, attempt, told

BEHIND = "skill:strike_from_behind"
SURPRISE = "skill:strike_from_surprise"


@pytest.mark.parametrize(
    ("failed_by", "words"),
    [(0, "−10 Init"), (9, "−10 Init"), (10, "−30 Init"), (19, "−30 Init"), (20, "Complete")],
)
def test_an_ambush_is_as_good_as_the_margin_its_targets_fail_by(failed_by, words):
    check = attempt(character(), "skill:ambush", difficulty=10, their_rating=10 - failed_by)
    assert words in told(roll(check, 10, 1, 7, 7))


def test_a_group_ambushes_only_under_a_leader_and_at_its_best_rating():
    group = {"best_rating": 14, "helpers": 3}
    with pytest.raises(Refusal, match="leader"):
        attempt(character("Ambush 1"), "skill:ambush", **group)
    assert attempt(character("Ambush 1"), "skill:ambush", led=True, **group).rating.total == 17
    assert attempt(character("Ambush 6"), "skill:ambush", led=True, **group).rating.total == 21


def test_the_targets_own_situation_counts():
    sleeper = character("Attentiveness 1", "Light Sleeper 2")
    check = attempt(character(), "skill:ambush", sleeper, their_when_asleep=True)
    assert roll(check, 10, 1, 7, 7).stages[1].throws[0].bonus.total == 8 + 2


@pytest.mark.parametrize(("answers", "field"), [({}, "faked"), ({"faked": True}, "blow")])
def test_surprise_in_a_fight_takes_a_faked_target_and_a_named_blow(answers, field):
    with pytest.raises(Refusal) as refused:
        attempt(character(), SURPRISE, fighting=True, **answers)
    assert refused.value.field == field


def test_a_failed_surprise_in_a_fight_must_be_carried_through():
    check = attempt(character(), SURPRISE, fighting=True, faked=True, blow="a trip")
    failed = roll(check, 10, 8)
    assert ("(a trip) must still be made" in told(failed), failed.retry) == (True, "")
    assert "d10 of Defense" in told(roll(check, 20, 1, 1, 20))


@pytest.mark.parametrize(("level", "attack"), [(0, -14), (4, -6), (10, 6), (12, 6)])
def test_striking_from_behind_costs_20_less_2_a_level(level, attack):
    assert attempt(character(f"Strike from Behind {level}"), BEHIND).rating.total == attack


def test_the_strike_uses_the_attack_of_the_chosen_weapon():
    assert attempt(character("Strike from Behind 10\nKnife 3"), BEHIND).rating.total == 9


@pytest.mark.parametrize(
    ("aim", "margin", "percent"),
    [("stab", 9, 20), ("stab", 10, 40), ("stab", 30, 60), ("bash", 10, 20), ("bash", 30, 40)],
)
def test_each_critical_level_is_a_20_percent_chance_to_kill(aim, margin, percent):
    check = attempt(character("Strike from Behind 10"), BEHIND, aim=aim)
    assert roll(check, margin - 5, 1, percent).headline == "Killed"
    assert roll(check, margin - 5, 1, percent + 1).headline == f"Hit by {margin}"


def test_a_plain_bashing_hit_cannot_kill_outright():
    check = attempt(character("Strike from Behind 10"), BEHIND, aim="bash")
    assert told(roll(check, 4, 1)) == "The blow does its normal damage."


@pytest.mark.parametrize(("way", "levels"), [("knife", 2), ("dirk-dirk", 2), ("punch", 1)])
def test_a_level_4_weaponmaster_gains_a_critical_level_at_8_with_that_weapon(way, levels):
    state = character("Strike from Behind 10\nKnife 0\nWeaponmaster (Knife) 4")
    if "dirk" in way:
        state = add_item(state, Item(name="Dirk", kind="weapon", gear={"skill": "weapon_knife"}))
    check = attempt(state, BEHIND, aim="stab", way=way)
    assert f"+{levels} critical level" in told(roll(check, 3, 1, 100))


@pytest.mark.parametrize(("face", "minutes"), [(50, 44), (15, 10)])
def test_a_knock_out_lasts_d100_less_fortitude_and_at_least_10_minutes(face, minutes):
    check = attempt(character("Strike from Behind 10"), BEHIND, character(), aim="stun")
    assert f"Unconscious for {minutes} minutes" in told(roll(check, 4, 1, 20, face))


def test_the_odds_of_a_strike_from_behind_are_exact():
    check = attempt(character("Strike from Behind 4"), BEHIND, aim="stab")
    hits = [m for a in range(1, 31) for d in range(1, 11) if (m := a - 6 - d) > 0]
    assert check.odds().success == Fraction(len(hits), 300)
    assert f"{sum(40 if m >= 10 else 20 for m in hits) / 300:.1f}% to kill" in check.terms


@pytest.mark.parametrize(("level", "bonus"), [(3, 0), (6, 3)])
def test_traps_above_level_3_help_a_search(level, bonus):
    state = character(f"Traps {level}\nAttentiveness 2")
    assert attempt(state, "find_traps:traps").rating.total == 10 + bonus
    assert "when_using_trap_search" not in asks(state, "find_traps:traps")
    trap = attempt(state, "set_trap:traps", state, their_when_using_trap_search=True)
    assert roll(trap, 10, 10, 1, 1).stages[1].throws[0].bonus.total == 10 + bonus
