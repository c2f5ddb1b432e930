"""The learning roll, and the points that it wins and loses."""

import pytest

from tests.rules.support import BOOK, standing, stat
from tests.rules.systems.world_of_empire.downtime.support import (
    MISS,
    hired,
    house,
    lesson,
    live,
    rolls,
    told,
    who,
    wound,
)

SLIP = (20, 7)
"""A natural 20, and then a failed Reasoning roll."""


def points(someone, *faces, **when):
    return sum(live(someone, *faces, **when).earned.values())


def target(someone, **when):
    """The highest face that earns a point, found by trying them."""
    return max(face for face in range(1, 20) if points(someone, face, **when))


@pytest.mark.parametrize(("hours", "needed"), [(1, 6), (2, 7), (4, 9), (8, 13)])
def test_the_roll_is_reasoning_or_less_and_1_more_for_each_hour_after_the_first(hours, needed):
    assert target(who(lesson("Singing", hours))) == needed


def test_the_die_its_target_and_its_result_are_written_down():
    diary = live(who(lesson("Singing", 4), lesson("Climbing")), 9, 7)
    assert rolls(diary) == [
        "Singing: 9 for 9 or less, 1 point",
        "Climbing: 7 for 6 or less, no point",
    ]


@pytest.mark.parametrize(
    ("traits", "doubles"), [("", 1), ("Industrious 1", 2), ("Industrious 3", 4)]
)
def test_a_natural_1_earns_2_points_and_industrious_widens_that(traits, doubles):
    lira = who(lesson("Painting"), traits=traits)
    assert [points(lira, face) for face in (1, doubles, doubles + 1)] == [2, 2, 1]


def test_a_natural_20_never_earns_a_point():
    lira = who(hired("Singing", 8, level=20))
    assert (points(lira, 19), points(lira, 20, 1)) == (1, 0)


@pytest.mark.parametrize(
    ("traits", "skill", "needed"),
    [
        ("Fast Learner 2 (Singing)", "Singing", 8),
        ("Fast Learner 2 (Singing)", "Climbing", 6),
        ("Slow Learner 3 (Singing)", "Singing", 3),
        ("Slow Learner 3 (Singing)", "Climbing", 6),
        ("Linguist", "Durshi", 7),
        ("Linguist", "Literacy (Durshi)", 7),
        ("Linguist", "Singing", 6),
        ("Good Memory 3", "Navigation", 9),
        ("Good Memory 1", "City Knowledge (Hovair)", 7),
        ("Good Memory 3", "Singing", 6),
        ("Greedy", "Recognize Value", 6),
    ],
)
def test_attributes_change_the_chance_of_learning(traits, skill, needed):
    assert target(who(lesson(skill), traits=traits)) == needed


def test_good_memory_helps_every_skill_that_is_based_on_reasoning():
    [_, effect] = BOOK.traits["good_memory"].effects
    based = {key for key, skill in BOOK.skills.items() if skill.rating_base == "reasoning"}
    assert set(effect.targets) == {f"learn:{key}" for key in based}


def test_general_minuses_hinder_learning_only_by_a_house_rule():
    hurt = who(lesson("Singing"), conditions={"cut": wound(2, 5)})
    assert (target(hurt), target(hurt, system=house(minuses_hinder_learning=True))) == (6, 4)


def test_painting_takes_its_base_of_2_then_3_points_and_then_6():
    diary = live(who(lesson("Painting")), *[2] * 12, count=12)
    first = diary.dice[0][0]
    assert [(h.day - first + 1, h.level) for h in diary.entries] == [(2, 0), (5, 1), (11, 2)]
    assert (standing(diary.state, "Painting"), diary.earned) == ((2, 1), {"Painting": 12})


def test_a_skill_without_a_base_cost_is_at_level_0_from_its_first_point():
    assert standing(live(who(lesson("Singing")), 2).state, "Singing") == (0, 1)


def test_a_miss_puts_nothing_on_the_sheet():
    lira = who(lesson("Singing"))
    assert live(lira, MISS).state == lira.state


def test_a_new_level_counts_from_the_next_day():
    """Willpower 15 and Intelligence 12 make Reasoning 6; one more makes it 7."""
    lessons = lesson("Personal Training (Willpower)"), lesson("Singing")
    diary = live(who(*lessons, stats={"willpower": 15}), 1, 7, 1, 7, MISS, 7, count=3)
    assert stat(diary.state, "Reasoning") == 7
    assert diary.earned == {"Personal Training (Willpower)": 4, "Singing": 1}


def test_training_stops_at_a_skills_cap():
    lira = who(lesson("Attentiveness"), skills="Attentiveness 3 +15")
    assert standing(live(lira, 1, count=5).state, "Attentiveness") == (4, 0)


def test_two_exotic_skills_begun_on_one_day_cannot_share_one_slot():
    lira = who(lesson("Hypnotism"), lesson("Block Pain"), traits="Unusual Background")
    diary = live(lira, 2, 2, MISS, count=2)
    assert (list(diary.state.skills), diary.earned) == (["hypnotism"], {"Hypnotism": 1})


def test_points_are_kept_when_a_new_skill_is_begun_on_the_same_day():
    lira = who(
        *map(lesson, ("Climbing", "Singing", "Painting")), skills="Climbing 3, Painting 0 +2"
    )
    state = live(lira, 2, 2, 2).state
    assert [standing(state, s) for s in ("Climbing", "Singing", "Painting")] == [
        (3, 1),
        (0, 1),
        (1, 0),
    ]


def test_after_a_natural_20_a_roll_of_plain_reasoning_saves():
    lira = who(lesson("Singing", 8), skills="Singing 2 +1")
    assert (points(lira, 20, 6), points(lira, 20, 7, 1)) == (0, -1)


def test_a_failed_save_takes_a_point_off_d4_different_skills():
    lira = who(lesson("Singing"), skills="Climbing 1 +1, Painting 1 +1, Singing 1 +1")
    assert live(lira, *SLIP, 2, 1, 1).earned == {"Climbing": -1, "Painting": -1}
    assert live(lira, *SLIP, 4).earned == {"Climbing": -1, "Painting": -1, "Singing": -1}


def test_very_poor_memory_risks_a_loss_on_18_19_and_20():
    lira = who(lesson("Singing"), skills="Singing 2 +1", traits="Very Poor Memory")
    assert [points(lira, face, 7, 1) for face in (18, 19, 20)] == [-1, -1, -1]
    assert points(lira, 17) == 0


def test_a_level_falls_only_when_the_debt_is_all_that_it_cost():
    lira = who(lesson("Singing"), skills="Singing 2")
    assert standing(live(lira, *[*SLIP, 1] * 3, count=3).state, "Singing") == (2, -3)
    diary = live(lira, *[*SLIP, 1] * 4, count=4)
    assert standing(diary.state, "Singing") == (1, 0)
    assert told(diary)[-1] == "Singing fell to level 1"


def test_house_rules_make_skill_loss_strict_or_do_away_with_it():
    lira = who(lesson("Singing"), skills="Singing 2")
    strict = live(lira, *SLIP, 1, system=house(strict_skill_loss=True))
    assert standing(strict.state, "Singing") == (1, 3)
    assert live(lira, 20, system=house(skill_loss=False)).state == lira.state


def test_level_0_is_never_lost():
    lira = who(lesson("Painting"), skills="Painting 0")
    assert live(lira, *SLIP, 1).state == lira.state


def test_fluent_languages_and_disciplines_are_never_forgotten():
    lira = who(lesson("Singing"), skills="Riverish 4, Durshi 2, Focus 1, Bolt")
    assert live(lira, *SLIP, 4).earned == {"Durshi": -1, "Focus": -1}


def test_a_skill_at_its_cap_can_work_off_a_debt():
    lira = who(lesson("Singing"), lesson("Attentiveness"), skills="Attentiveness 4")
    diary = live(lira, *SLIP, 1, MISS, 1, MISS, count=3)
    assert standing(diary.state, "Attentiveness") == (4, 0)
    assert rolls(diary)[-2].startswith("Attentiveness: 1")
