import pytest

from rules.errors import Refusal
from tests.rules.systems.the_game.support import GAME, Hero, house


def test_hearing_costs_one_xp_and_then_two_more():
    hero = Hero()
    hero.spend("Sense: Hearing", 1)
    [line] = hero.sheet.skills
    assert (line.level, line.step.due) == (1, 2)
    hero.spend("Sense: Hearing", 2)
    assert hero.sheet.skills[0].level == 2


@pytest.mark.parametrize(
    ("skill", "titles"),
    [
        ("Craft (Smith)", ["Skilled Labor", "Craftsman", "Master Craftsman"]),
        ("Hunting", ["Hunter", "Scout", "Tracker"]),
        ("Intelligence Skill (Lawyer)", ["Trained Assistant", "Professional", "Master/Doctor"]),
        ("Fitness Skill (Swimming)", ["", "", ""]),
    ],
)
def test_a_career_has_a_title_for_every_two_levels(skill, titles):
    ranks = [Hero(skills={skill: level}).sheet.skills[0].rank for level in range(1, 7)]
    assert ranks == [title for title in titles for _ in range(2)]


def test_intelligence_limits_only_new_skills_that_rest_on_it():
    hero = Hero(intelligence=5)
    for skill in ("Doctor", "Intelligence Skill (Law)", "Mnemonics", "Hunting"):
        hero.spend(skill, 1)
    with pytest.raises(Refusal, match="Intelligence 5 allows 2 Intelligence-based skills"):
        hero.spend("Intelligence Skill (Alchemy)", 1)
    hero.spend("Doctor", 2)
    assert hero.state.level_in("doctor") == 2


def test_a_copied_sheet_with_too_many_has_a_fault():
    hero = Hero(intelligence=3, skills={"Doctor": 1, "Intelligence Skill (Law)": 1})
    texts = [fault.text for fault in GAME.faults(hero.state)]
    assert "Intelligence 3 allows 1 Intelligence-based skill, not 2." in texts


def test_a_named_skill_cannot_shadow_one_that_has_rules():
    with pytest.raises(Refusal, match="a skill of its own"):
        Hero().spend("Intelligence Skill (doctor)", 1)


@pytest.mark.parametrize("stat", ["judgment", "appearance"])
def test_an_attribute_costs_twice_its_new_score(stat):
    hero = Hero(xp=51, **{stat: 12})
    hero.do(f"raise:{stat}")
    assert (hero[stat], hero.state.points) == (13, 25)
    with pytest.raises(Refusal, match="costs 28 XP, and there are 25"):
        hero.do(f"raise:{stat}")


def test_a_penalty_does_not_make_an_attribute_cheaper():
    hero = Hero(xp=22)
    hero.roll("stat:fitness", 9, difficulty="impossible")
    hero.do("raise:fitness")
    assert (hero["fitness"], hero.state.points) == (7, 0)


def test_only_the_dm_raises_an_attribute_above_twenty():
    hero = Hero(psyche=19, xp=82)
    hero.do("raise:psyche")
    with pytest.raises(Refusal, match="only a DM"):
        hero.do("raise:psyche")
    hero.do("raise:psyche", by_dm=True)
    assert (hero["psyche"], hero.state.points) == (21, 0)


def test_no_house_rule_pays_a_character_to_improve():
    hero = Hero(house(attribute_price="0 - score"), xp=1)
    hero.do("raise:psyche")
    assert hero.state.points == 0
