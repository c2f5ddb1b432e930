import pytest

from tests.rules.systems.world_of_empire.creation.support import Maker, bard, maker

IN_ORDER = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 10, 9]
SIZE_AND_FRAME, AGE, BIRTHDAY, POOL, ORIGIN = [5, 5, 6, 6], [3, 4], [3], [2, 3], [40]
OPENING = [*IN_ORDER, *SIZE_AND_FRAME, *AGE, *BIRTHDAY, *POOL, *ORIGIN]


def rolled(**settings):
    return Maker(**settings).do("roll_stats", *OPENING)


def test_one_roll_gives_the_stats_the_age_the_birthday_and_both_budgets():
    made = rolled()
    assert list(made.state.stats.values()) == [2, 4, 6, 8, 10, 12, 14, 16, 19, 10, 12]
    assert made.state.details == {"age": "22", "birthday": "Winter 12"}
    assert (made.attribute_points, made.points) == (10, 5 * (22 + 10 + 12))
    assert "Luck 19 (10 + 9)" in made.log[-1].detail
    assert "final" in made.refusal("roll_stats")


def test_nothing_else_can_be_done_before_the_stats():
    assert Maker().refusal("take:hardy") == "Roll your stats first."


def test_the_dice_are_a_house_rule():
    made = Maker(stat_dice="d6 + 6").do("roll_stats", *[6] * 11, *AGE, *BIRTHDAY, *POOL, *ORIGIN)
    assert set(made.state.stats.values()) == {12}


def test_arranging_moves_the_numbers_and_keeps_the_same_dice():
    made = rolled().do("swap:strength", other="luck").do("arrange:bard")
    stats = made.state.stats
    assert min(stats["intuition"], stats["dexterity"], stats["charisma"]) >= 13
    assert sorted(stats.values()) == [2, 4, 6, 8, 10, 10, 12, 12, 14, 16, 19]


def test_arranging_and_typing_are_the_dms_to_allow():
    assert "order they were rolled" in rolled(stats_arranged=False).refusal("swap:luck")
    assert "DM can allow" in Maker().refusal("type_stats")
    assert Maker(stats_typed=True).builder().operation("type_stats").inputs[0].high == 20


def test_a_reroll_costs_four_and_stands_even_if_it_is_worse():
    made = maker().do("reroll", 1, 2, what="strength")
    assert (made.state.stats["strength"], made.attribute_points) == (3, 21)


def test_a_reroll_that_could_break_the_character_is_refused_before_the_dice():
    assert "low roll" in maker().take("gifted_at_skill", subject="Singing").take("blessed").refusal(
        "reroll", what="pool"
    )
    assert "Traveling Bard needs" in bard().do("enrol:bard").refusal("reroll", what="charisma")


@pytest.mark.parametrize(
    ("move", "answers"),
    [
        ("swap:willpower", {"other": "luck"}),
        ("reroll", {"what": "age"}),
        ("take:lazy", {}),
        ("take:linguist", {}),
        ("take:poor_memory", {}),
        ("take:skill_points_positive", {}),
        ("take:better_statistic", {"subject": "Intelligence"}),
        ("take:random_attribute", {}),
        ("drop:greedy", {}),
    ],
)
def test_the_first_skill_die_fixes_whatever_sets_the_points_and_prices(move, answers):
    made = maker(luck=18).take("greedy").do("roll:singing", 1)
    assert "Skill dice have been rolled" in made.refusal(move, **answers)


def test_other_attributes_can_still_change_after_the_dice():
    made = maker().take("deft").do("roll:singing", 1).do("drop:deft").take("hardy")
    assert (made.traits, made.points) == ({"Hardy"}, 218)


def test_a_restart_wipes_the_character_and_is_counted():
    made = bard().do("enrol:bard").do("restart", reason="Changed my mind")
    assert not made.state.stats
    assert not made.state.items
    assert made.do("roll_stats", *OPENING).builder().report["Restarts"] == "1"


def test_the_native_language_is_free_at_level_four_and_can_be_changed_until_built_on():
    made = maker().do("origins", native="samaqelian")
    assert (set(made.state.skills), made.level("samaqelian")) == ({"samaqelian"}, 4)
    assert (made.points, made.budget("Skills")) == (220, 0)
    assert "on top of" in made.do("roll:samaqelian", 3).refusal("origins", native="durshi")


def test_a_native_speaker_cannot_swap_languages_and_keep_a_free_base_for_the_script():
    made = maker().do("roll:literacy_riverish", 5)
    assert made.points == 220 - 4
    assert "came cheaper" in made.refusal("origins", native="durshi")


def test_another_race_takes_non_human_which_costs_every_point_rolled():
    made = maker().do("origins", race="Wild Jeopard")
    assert "Non-Human" in made.to_do[0]
    assert made.take("non_human").attribute_points == 0
    assert "Non-Human" not in made.to_do[0]
