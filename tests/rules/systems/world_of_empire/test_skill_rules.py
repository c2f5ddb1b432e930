"""Granted levels, the notes on skill lines, specialties and exotic slots."""

import pytest

from rules.catalogue.held import HeldSkill
from rules.errors import Refusal
from tests.rules.support import (
    SYSTEM,
    character,
    decide,
    line,
    pay,
    rating,
    standing,
    stat,
    unopposed,
)


def granted(state):
    return {one.ref.name: one.level for one in SYSTEM.sheet(state).skills if one.granted_by}


def test_honan_fighting_style_5():
    assert granted(character("Honan 5")) == {
        **dict.fromkeys(("Weapon (Sword)", "Combat Position", "Acrobat"), 5),
        **dict.fromkeys(("Archery", "Flourish", "Missile Dodge"), 3),
        **dict.fromkeys(("Unarmed (Fist)", "Unarmed (Kick)"), 2),
    }


def test_honan_archer_4():
    halved = "Weapon (Sword)", "Easy Aim (Bow)", "Missile Dodge", "Unarmed (Fist)", "Unarmed (Kick)"
    assert granted(character("Honan Archer 4")) == {
        **dict.fromkeys(("Archery", "Combat Position", "Acrobat"), 4),
        **dict.fromkeys(halved, 2),
    }


def test_a_granted_skill_is_rolled_and_has_its_effects():
    state = character("Honan 5")
    assert unopposed(state, "Missile Dodge").rating.total == 6 + 2 * 3
    assert stat(state, "Defense") == 18 + 3


@pytest.mark.parametrize(("bought", "level"), [(2, 4), (6, 6)])
def test_the_higher_of_bought_and_granted_counts(bought, level):
    assert rating(character(f"Honan 4, Acrobat {bought}"), "Acrobat") == 6 + 2 * level


def test_points_buy_the_level_above_the_granted_one_which_then_depends_on_the_style():
    state = character("Honan 4", "Exotic Background")
    assert line(state, "Sword").step.due == 4 * 5
    state = pay(state, "Sword", 5, 15)
    assert (standing(state, "Sword"), SYSTEM.faults(state)) == ((5, 0), [])
    [fault] = SYSTEM.faults(state.put("skills", "honan_fighting_style", HeldSkill(level=3)))
    assert "built on a granted level 4" in fault.text


def test_a_honan_chooses_a_missile_weapon_once():
    state = decide(character("Honan 3"), "grant:honan_fighting_style", "sling")
    assert (granted(state)["Sling"], "Archery" in granted(state)) == (2, False)
    assert SYSTEM.sheet(state).all_operations == []


@pytest.mark.parametrize(("level", "bonus"), [(3, 0), (4, 1), (6, 1), (7, 2), (10, 3), (13, 3)])
def test_a_honan_resists_collapse(level, bonus):
    assert stat(character(f"Honan {level}"), "Collapse Checks") == bonus


@pytest.mark.parametrize(
    ("skill", "level", "note"),
    [
        ("Weaponmaster (Spear)", 4, "Damage +2, criticals by 8 and 28."),
        ("Sword", 3, "Level 2 with other swords, 2 in other categories."),
        ("Easy Aim (Bow)", 3, "Takes 3 off"),
        ("Scholar (Maps)", 4, "4% to know of any subject. 40% in Maps."),
        ("Leadership", 5, "Initiative +5, the leader’s +2."),
        ("Breath Control", 5, "1 Exhaustion on 1–5 of a d10, and 2 on 1–2 of a d10."),
        ("Combat Position", 5, "Defense +3, Initiative +2. Saves a combat fumble on 1–2 of a d12."),
        ("Durshi", 3, "Fluent, with an accent. Stops at level 4."),
        ("Hiss-Snarl-Hiss", 1, "Stops at level 3."),
        ("Marathon", 3, "15 miles"),
        ("Strike from Behind", 3, "Attack −14"),
        ("Weaponwise (Axe)", 4, "Disarms at 16; +10 damage to break a weapon. Chooses which."),
    ],
)
def test_a_skills_line_says_what_its_rule_comes_to(skill, level, note):
    assert note in line(character(f"{skill} {level}"), skill).note


def test_tm_11_with_sprint_7_is_18():
    assert "18 when sprinting: 54" in line(character("Sprint 7", agility=10), "Sprint").note


def test_a_specialty_is_declared_at_level_4_and_keeps_the_progress():
    assert SYSTEM.sheet(character("Scholar 3")).all_operations == []
    state = decide(character("Scholar 4 +2"), "specialty", "Old Maps")
    assert (standing(state, "Scholar (Old Maps)"), SYSTEM.faults(state)) == ((4, 2), [])
    assert len(state.skills) == 1


@pytest.mark.parametrize("answer", ["maps", "?!", "a (b"])
def test_a_specialty_must_be_new_and_in_words(answer):
    with pytest.raises(Refusal):
        decide(character("Scholar (Maps) 1, Scholar 4"), "specialty", answer)


def test_a_second_theological_study_is_priced_like_a_second_scholar():
    state = character("Theology (The Winter Gods) 1")
    state = pay(state, "Theology (Nurr)", 4 + 1 + 2 + 3)
    assert standing(state, "Theology (Nurr)") == (3, 0)
    assert line(state, "Theology (Nurr)").step.due == 2 * 4
    assert line(state, "Scholar").step.due == 12


def test_a_full_background_stops_a_new_exotic_skill_and_faults_nothing():
    state = character("Hypnotism untrained +1, Block Pain 2", "Unusual Background")
    assert "taken by Block Pain and Hypnotism" in line(state, "Missile Dodge").step.obstacle
    assert (line(state, "Hypnotism").step.obstacle, SYSTEM.faults(state)) == ("", [])


def test_what_the_honan_teach_takes_no_room_in_the_background():
    state = character("Honan 4, Focus 4, Breath Control 1, Block Pain 1", "Exotic Background")
    state = pay(state, "Hypnotism", 7)
    assert line(state, "Shoot Twice").step.obstacle == ""
    assert "room for 2" in line(state, "Jonasism").step.obstacle
