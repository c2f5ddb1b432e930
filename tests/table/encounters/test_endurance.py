"""Exhaustion, pain and collapse."""

from fractions import Fraction

import pytest

from rules.character.conditions import general_minus
from rules.errors import Refusal
from tests.table.encounters.support import Skirmish, fighter


@pytest.mark.parametrize(("traits", "most"), [("", 3), ("Fatigue Resistant", 4)])
def test_a_round_allows_3_exhaustion_or_4_for_the_fatigue_resistant(traits, most):
    fight = Skirmish(kel=fighter("", traits), rat={})
    for _ in range(most):
        fight.attack("kel", "rat", 2)
    with pytest.raises(Refusal, match=f"has spent {most} of the {most}"):
        fight.attack("kel", "rat", 2)
    fight.next_round()
    fight.attack("kel", "rat", 2)
    assert fight.gauge("kel", "Exhaustion") == 12 - most - 1


@pytest.mark.parametrize(("die", "most"), [(5, 3), (4, 4), (3, 4), (2, 5)])
def test_breath_control_lets_4_or_5_be_spent_for_the_price_of_3(die, most):
    fight = Skirmish(kel=fighter("Breath Control 4"), begin=[die])
    with pytest.raises(Refusal):
        fight.do("kel", "exert", cost=most + 1)
    fight.do("kel", "exert", cost=most)
    fight.next_round(10)
    assert fight.gauge("kel", "Exhaustion") == 9


def test_guarding_with_breath_control_wins_exhaustion_back():
    fight = Skirmish(kel=fighter("Breath Control 4"), rat={}, begin=[10])
    fight.do("kel", "exert", cost=3)
    with pytest.raises(Refusal, match="whole round"):
        fight.do("kel", "guard")
    fight.next_round(1)
    fight.do("kel", "guard")
    assert fight.attack("rat", "kel", 2).notes[1] == "Defense 22"
    fight.next_round(10)
    assert (fight.gauge("kel", "Exhaustion"), fight.gauge("kel", "Defense")) == (11, 18)


def test_whoever_fails_the_roll_off_at_no_exhaustion_must_recover_for_a_round():
    fight = Skirmish(kel=fighter(), rat={})
    fight.do("kel", "correct", used=11)
    fight.do("kel", "exert", cost=3)
    [told] = fight.next_round(11, 10)  # 11 + Fortitude 6 ties 10 + 5 + 2 overspent.
    assert told.verdict == "Must recover"
    with pytest.raises(Refusal, match="recovering"):
        fight.attack("kel", "rat", 2)
    fight.next_round()
    assert fight.gauge("kel", "Exhaustion") == 1
    fight.attack("kel", "rat", 2)
    assert fight.next_round(10, 10)[0].verdict == "Fights on"


def test_the_fatigue_resistant_roll_only_from_minus_10():
    fight = Skirmish(kel=fighter("", "Fatigue Resistant"))
    fight.do("kel", "correct", used=20, spent=1)
    assert fight.next_round() == []
    fight.do("kel", "exert", cost=1)
    assert fight.next_round(20, 1)[0].text == "Kel is exhausted"


@pytest.mark.parametrize(
    ("traits", "felt"), [("", 3), ("Very Pain Resistant", 2), ("Very Pain Susceptible", 4)]
)
def test_a_wound_weighs_on_every_number_as_it_is_felt(traits, felt):
    fight = Skirmish(kel=fighter("", traits))
    fight.do("kel", "wound", minus=-3, days=9, name="Cut")
    [wound] = fight.scene.sheets["kel"].conditions.values()
    assert (wound.name, general_minus(wound), wound.heals_in) == ("Cut", felt, 9)
    numbers = [fight.gauge("kel", label) for label in ("Attack", "Defense", "Pain")]
    assert [*numbers, fight.scores["kel"]] == [6 - felt, 18 - felt, felt, 6 - felt]


@pytest.mark.parametrize(
    ("sheet", "minus", "sides", "falls_on"),
    [
        (fighter(), 6, 6, 1),
        (fighter(), 8, 6, 3),
        (fighter(), 30, 6, 6),
        (fighter("", "Extremely Pain Resistant"), 10, 8, 2),
        (fighter("", "Extremely Pain Susceptible"), 5, 4, 2),
        (fighter("Honan Fighting Style 4"), 6, 6, 0),
        (fighter("Honan Fighting Style 7"), 9, 6, 2),
    ],
)
def test_the_odds_of_collapse_equal_enumeration(sheet, minus, sides, falls_on):
    fallen = []
    for face in range(1, sides + 1):
        fight = Skirmish(kel=sheet)
        chances = fight.preview("kel", "wound", minus=minus).chances
        fight.do("kel", "wound", face, minus=minus)
        fallen += [face] * bool(fight.scene["kel"].out)
    assert fallen == [*range(1, falls_on + 1)]
    assert chances == {"to collapse": Fraction(falls_on, sides)}


def test_wounds_add_up_and_the_collapsed_lose_their_turns_and_their_defense():
    fight = Skirmish(kel=fighter(), rat={"melee_initiative": 30, "pain_level": 4})
    fight.do("rat", "wound", minus=3)
    fight.do("rat", "wound", 1, minus=1)
    assert fight.scene.fight.turn().id == "kel"
    assert fight.attack("kel", "rat", 5, 7).notes[1:] == ["Defense 7", "hit by 4"]


def test_blocked_pain_does_not_count_and_in_a_second_costs_6_initiative_and_10_difficulty():
    fight = Skirmish(kel=fighter("Block Pain 2"), rat={"melee_initiative": 0})
    fight.do("kel", "wound", minus=4)
    [wound] = fight.scene.sheets["kel"].conditions
    assert "against d20 + 22" in fight.preview("kel", "block_pain", pain=wound, skipped=10).terms
    fight.do("kel", "block_pain", pain=wound, skipped=10)
    assert (fight.order, fight.scores["kel"]) == (["rat", "kel"], 6 - 4 - 6)
    assert fight.gauge("kel", "Defense") == 14
    fight.cast("kel", 20, 1)
    assert (fight.gauge("kel", "Pain"), fight.gauge("kel", "Defense")) == (0, 18)
