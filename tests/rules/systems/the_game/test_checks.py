from fractions import Fraction

import pytest

from rules.catalogue.references import broken_references
from rules.errors import Refusal
from tests.rules.systems.the_game.support import GAME, Hero, house

ATTRIBUTES = [
    ("fitness", "Physical Training", "poison"),
    ("dexterity", "Athletics", "surprise"),
    ("intelligence", "Mnemonics", "forgetting"),
    ("judgment", "Logic & Debate", "influence"),
    ("psyche", "Tolerance", "coercion"),
    ("charisma", "Leadership and Influence", "intimidation"),
]


def test_the_catalogue_refers_only_to_what_it_has():
    assert list(broken_references(GAME.rulebook.catalogue)) == []


@pytest.mark.parametrize(("score", "bonus"), [(1, -5), (9, -1), (10, 0), (11, 0), (12, 1), (20, 5)])
def test_a_bonus_is_one_for_every_two_points_from_ten(score, bonus):
    assert Hero(psyche=score)["psyche_bonus"] == bonus


@pytest.mark.parametrize(("attribute", "skill", "resistance"), ATTRIBUTES)
def test_an_attribute_and_its_skill_reach_its_feat_its_skills_and_one_resistance(
    attribute, skill, resistance
):
    hero = Hero(skills={skill: 2, f"{attribute} skill (Anything)": 3}, **{attribute: 16})
    assert hero.score(f"stat:{attribute}") == 10 + 3 + 2
    assert hero.score(f"skill:{attribute}_skill:anything") == 10 + 3 + 2 + 3
    scores = {kind: hero.score(f"stat:resist_{kind}") for *_, kind in ATTRIBUTES}
    assert hero.score("resist:any", against=resistance) == 15
    assert scores == dict.fromkeys(scores, 10) | {resistance: 15}


def test_a_skill_made_by_ten_is_a_special_success_and_a_resistance_never_is():
    hero = Hero(skills={"Doctor": 3}, fitness=20)
    assert hero.roll("skill:doctor", 3).headline == "Special Success"
    assert hero.roll("skill:doctor", 4).headline == "Made by 9"
    assert hero.roll("stat:resist_poison", 1).headline == "Made by 14"


@pytest.mark.parametrize("what", ["skill:doctor", "stat:resist_surprise", "stat:psyche"])
@pytest.mark.parametrize(("penalties", "lowest"), [(0, 20), (2, 20), (3, 19), (7, 18)])
def test_every_three_activity_penalties_make_one_more_face_a_fumble(what, penalties, lowest):
    hero = Hero()
    hero.state = hero.state.counting("activity_penalties", "Activity Penalties", penalties)
    assert hero.roll(what, lowest).result == "fumble"
    assert hero.roll(what, lowest - 1).result == "failure"
    assert hero.check(what).odds().fumble == Fraction(21 - lowest, 20)


def test_no_face_succeeds_or_fails_by_itself():
    hero = Hero()
    assert hero.roll("stat:fitness", 20, modifier=10).result == "success"
    assert hero.roll("stat:fitness", 1, modifier=-10).result == "failure"


@pytest.mark.parametrize(
    "what",
    ["skill:doctor", "skill:sight", "stat:resist_poison", "stat:fitness", "feat:reaction"],
)
def test_a_minus_on_all_rolls_counts_once(what):
    hero = Hero()
    hero.suffer("Drunk", "roll:*", -2)
    assert hero.score(what) == 8


def test_a_condition_on_an_attribute_reaches_a_feat_only_through_the_bonus():
    hero = Hero()
    hero.suffer("Giant’s strength", "stat:fitness", 6)
    assert hero.score("stat:fitness") == 13


def test_a_sense_feat_adds_the_skill_and_can_be_tried_without_it():
    hero = Hero(skills={"Sense: Hearing": 2})
    assert hero.score("skill:hearing", difficulty="challenging") == 7
    assert hero.score("feat:sense", sense="hearing") == 12
    assert hero.score("feat:sense", sense="smell") == 10
    assert Hero(house(sense_bonus="2 * level"), skills={"Sight": 2}).score("skill:sight") == 14


def test_a_reaction_check_takes_the_charisma_bonus_and_an_attitude():
    assert Hero(charisma=15).score("feat:reaction", attitude=-4) == 8


@pytest.mark.parametrize(
    ("fitness", "weapon", "faces", "damage"),
    [(16, "unarmed", [2], 3), (16, "2d6", [4, 1], 8), (8, "unarmed", [3], 2), (2, "1d4", [2], 1)],
)
def test_a_blow_adds_half_the_bonus_unarmed_and_all_of_it_armed(fitness, weapon, faces, damage):
    outcome = Hero(fitness=fitness).roll("damage:blow", *faces, weapon=weapon)
    assert outcome.headline == f"{damage} damage"


@pytest.mark.parametrize(
    ("what", "answers"),
    [
        ("skill:athletics", {}),
        ("stat:appearance", {}),
        ("feat:flying", {}),
        ("renown:nobody", {}),
        ("stat:fitness", {"difficulty": "easy"}),
        ("stat:fitness", {"using": "luck"}),
        ("damage:blow", {"weapon": "9d0"}),
    ],
)
def test_what_the_game_does_not_have_is_refused(what, answers):
    with pytest.raises(Refusal):
        Hero().check(what, **answers)
