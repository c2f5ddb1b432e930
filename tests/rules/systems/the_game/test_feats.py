import json
from fractions import Fraction

import pytest

from rules.character.conditions import condition_lines
from rules.formats.character_file import read_character
from tests.rules.systems.the_game.support import GAME, Hero, house


@pytest.mark.parametrize(
    ("difficulty", "score"),
    [
        ("simple", 18),
        ("normal", 13),
        ("challenging", 8),
        ("difficult", 3),
        ("nearly_impossible", -2),
        ("impossible", -7),
    ],
)
def test_a_feat_has_six_difficulties(difficulty, score):
    check = Hero(fitness=16).check("stat:fitness", difficulty=difficulty)
    assert check.rating.total == score
    assert check.odds().success == Fraction(max(0, score), 20)


@pytest.mark.parametrize(("fitness", "dexterity", "score"), [(16, 14, 12), (8, 6, 9), (8, 10, 10)])
def test_the_average_of_several_bonuses_discards_its_fraction(fitness, dexterity, score):
    hero = Hero(fitness=fitness, dexterity=dexterity)
    assert hero.score("feat:attribute", using="fitness+dexterity") == score
    assert hero.score("stat:dexterity", using="dexterity+fitness") == score


@pytest.mark.parametrize(
    ("difficulty", "penalty"),
    [("challenging", 0), ("difficult", 1), ("nearly_impossible", 2), ("impossible", 4)],
)
@pytest.mark.parametrize(("face", "times"), [(1, 0), (12, 1), (20, 2)])
def test_a_failure_costs_nothing_on_a_one_and_double_on_a_twenty(difficulty, penalty, face, times):
    hero = Hero()
    hero.roll("stat:fitness", face, difficulty=difficulty, modifier=-5)
    assert hero["fitness"] == 10 - penalty * times


def test_the_penalty_reaches_all_that_the_score_gives_and_no_player_can_end_it():
    hero = Hero(fitness=14)
    hero.roll("stat:fitness", 9, difficulty="impossible")
    assert (hero["fitness_bonus"], hero["max_lift"], hero["resist_poison"]) == (0, 100, 10)
    [line] = condition_lines(GAME.rulebook, hero.state)
    assert not line.player_may_end


def test_penalties_add_up_and_each_attribute_gets_one_back_a_week():
    hero = Hero()
    hero.roll("stat:fitness", 9, difficulty="nearly_impossible")
    hero.live(3)
    hero.roll("stat:fitness", 9, difficulty="difficult")
    hero.roll("stat:psyche", 9, difficulty="difficult")
    fitness, psyche = [], []
    for _ in range(19):
        hero.live(1)
        fitness.append(hero["fitness"])
        psyche.append(hero["psyche"])
    assert fitness == [7] * 3 + [8] * 7 + [9] * 7 + [10] * 2
    assert psyche == [9] * 6 + [10] * 13
    assert not hero.state.conditions


def test_one_long_advance_reports_each_week_of_easing():
    hero = Hero()
    hero.roll("stat:fitness", 9, difficulty="nearly_impossible")
    assert [(h.day, h.text) for h in hero.live(30)] == [
        (7, "Strained Fitness eased to −1"),
        (14, "Strained Fitness ended"),
    ]


def test_a_penalty_leaves_an_attribute_its_last_point():
    hero = Hero(fitness=3)
    hero.roll("stat:fitness", 20, difficulty="impossible")
    assert hero["fitness"] == 1
    outcome = hero.roll("stat:fitness", 9, difficulty="impossible")
    assert (hero["fitness"], outcome.consequences) == (1, ("Fitness can fall no lower.",))


@pytest.mark.parametrize(("every", "psyche"), [(True, 9), (False, 10)])
def test_a_house_rule_says_which_of_several_attributes_are_penalised(every, psyche):
    hero = Hero(house(penalise_every_attribute=every))
    hero.roll("stat:fitness", 9, using="fitness+psyche", difficulty="difficult")
    assert (hero["fitness"], hero["psyche"]) == (9, psyche)


def test_a_failed_sense_feat_penalises_nothing():
    assert not Hero().roll("skill:sight", 9, difficulty="impossible").difference


def famous(hero, difficulty, **answers):
    hero.roll("stat:fitness", 1, difficulty=difficulty, modifier=20, **answers)
    return sum(hero.renown.values())


def test_renown_needs_witnesses_and_one_of_the_two_hardest_difficulties():
    hero = Hero()
    assert famous(hero, "impossible") == famous(hero, "difficult", witnessed=True) == 0
    famous(hero, "impossible", witnessed=True)
    assert hero.renown == {"Own name": 2}


def test_each_difficulty_has_a_lifetime_total_that_spending_does_not_reset():
    hero = Hero(renown={"the Bold": 0})
    nearly = [famous(hero, "nearly_impossible", witnessed=True) for _ in range(6)]
    wholly = [famous(hero, "impossible", witnessed=True) for _ in range(6)]
    assert (nearly, wholly) == ([1, 2, 3, 4, 5, 5], [7, 9, 11, 13, 15, 15])
    hero.do("convert-renown", by_dm=True, xp=3)
    assert famous(hero, "impossible", witnessed=True) == 0


def test_a_character_file_gives_what_a_lifetime_has_used_up():
    memos = {
        "epithets": [{"name": "the Bold", "points": 1}],
        "feat_renown": {"name": "impossible", "points": 9},
        "following": {"ever": 10},
    }
    hero = Hero()
    file = {"format": 1, "rulebook": "the-game", "name": "Ada", "stats": hero.state.stats}
    hero.state = read_character(json.dumps(file | {"memos": memos}).encode()).state
    assert [famous(hero, "impossible", witnessed=True) for _ in range(2)] == [2, 2]
    assert hero.line("In attendance").note == "Followers so far: 10 of 10 in a lifetime."


def test_renown_goes_to_the_epithet_named_or_else_the_best_known():
    hero = Hero(renown={"the Bold": 1, "the Coward": 3})
    famous(hero, "impossible", witnessed=True)
    famous(hero, "nearly_impossible", witnessed=True, epithet="thebold")
    assert hero.renown == {"the Bold": 2, "the Coward": 5}


@pytest.mark.parametrize(
    ("kilograms", "score"), [(101, 15), (120, 15), (121, 13), (140, 13), (141, 11), (200, 7)]
)
def test_a_lift_is_harder_by_two_for_each_tenth_started_above_sixty_percent(kilograms, score):
    assert Hero(fitness=20).score("feat:lifting", weight=kilograms) == score


def test_half_of_max_lift_takes_no_roll():
    assert Hero(fitness=20).roll("feat:lifting", weight=100).headline == "Automatic"


@pytest.mark.parametrize(("kilograms", "penalty"), [(40, 0), (41, 1), (60, 1), (61, 2), (200, 8)])
def test_a_load_slows_by_one_for_each_tenth_started_above_a_fifth(kilograms, penalty):
    hero = Hero(fitness=20, dexterity=14)
    hero.do("load", load=kilograms)
    assert (hero["encumbrance"], hero["movement"]) == (-penalty, 12 - penalty)
    assert hero.score("stat:dexterity") == hero.score("stat:resist_surprise") == 12


def test_no_load_makes_anyone_walk_backwards():
    hero = Hero(fitness=1)
    hero.do("load", load=500)
    assert hero["movement"] == 0


def test_a_character_file_gives_the_load():
    stats = dict.fromkeys(["FI", "DX", "IN", "JU", "PS", "CH"], 10)
    file = {"format": 1, "rulebook": "the-game", "name": "Ada", "stats": stats}
    hero = Hero()
    hero.state = read_character(json.dumps(file | {"memos": {"load": {"kg": 45}}}).encode()).state
    assert (hero.line("Load").shown, hero["movement"]) == ("45 kg", 7)
