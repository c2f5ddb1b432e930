"""Free hours, their order, and trainers. A lesson of H hours alone is rolled at 5 + H."""

import re
from dataclasses import replace

import pytest

from rules.character.conditions import effects_on
from rules.character.state import Condition
from tests.rules.systems.world_of_empire.downtime.support import (
    MISS,
    advance,
    bram,
    hired,
    house,
    lesson,
    live,
    minuses,
    rolls,
    taught,
    told,
    who,
    wound,
)

ALL_DAY = lesson("Singing", 24)


def targets(diary):
    found = (re.match(r"(.+): \d+ for (\d+) or less", text) for text in rolls(diary))
    return [(each[1], int(each[2])) for each in found if each]


def hours(diary):
    return [(skill, target - 5) for skill, target in targets(diary)]


@pytest.mark.parametrize(
    ("traits", "town", "road"),
    [
        ("", 8, 2),
        ("Needs Little Sleep 1", 10, 4),
        ("Needs Little Sleep 2", 12, 6),
        ("Well Organized 3", 11, 5),
    ],
)
def test_free_hours_in_town_and_on_the_road(traits, town, road):
    lira = who(ALL_DAY, traits=traits)
    assert hours(live(lira, 2)) == [("Singing", town)]
    assert hours(live(lira, 2, place="road")) == [("Singing", road)]


@pytest.mark.parametrize(
    ("choice", "free", "tired"),
    [("no_watch", 4, {}), ("train_less", 2, {}), ("tired", 4, {"Short of sleep": 3})],
)
def test_needs_more_sleep_costs_2_hours_in_town_and_a_choice_on_the_road(choice, free, tired):
    lira = who(ALL_DAY, traits="Needs More Sleep", habits={"sleep": choice})
    road, town = live(lira, MISS, place="road", system=house(free_hours_road=4)), live(lira, MISS)
    assert (hours(road), minuses(road)) == ([("Singing", free)], tired)
    assert (hours(town), minuses(town)) == ([("Singing", 6)], {})


def test_a_short_day_is_cut_from_the_bottom_of_the_plan():
    lessons = lesson("Singing", 3), lesson("Climbing", 4), lesson("Painting")
    diary = live(who(*lessons, habits={"work_town": 3}), MISS, MISS)
    assert hours(diary) == [("Singing", 3), ("Climbing", 2)]


def test_at_its_target_a_lesson_passes_its_hours_to_the_next():
    diary = live(who(lesson("Singing", 3, target=1), lesson("Climbing", 2)), 1, MISS, MISS, count=2)
    assert hours(diary) == [("Singing", 3), ("Climbing", 2), ("Climbing", 5)]


def test_a_skill_gets_one_roll_a_day():
    assert hours(live(who(lesson("Singing", 2), lesson("Singing", 3)), MISS)) == [("Singing", 2)]


@pytest.mark.parametrize(("level", "made_on"), [(1, 10), (2, 15), (3, 20)])
def test_lazy_is_half_willpower_against_5_10_or_15(level, made_on):
    lira = who(ALL_DAY, traits=f"Lazy {level}")
    assert hours(live(lira, made_on, 10, MISS)) == [("Singing", 8)]
    assert hours(live(lira, made_on - 1, 10, MISS)) == [("Singing", 8)]
    assert hours(live(lira, made_on - 4, 10, MISS)) == [("Singing", 5)]


def test_lazy_failed_by_12_loses_the_whole_day_and_2_chores():
    diary = live(who(ALL_DAY, traits="Lazy"), 2, 15)
    assert rolls(diary) == [
        "Lazy: 2 +6 against 15 +5, failed by 12, 12 hours of training and 2 daily chores lost"
    ]
    assert "Left chores undone" in told(diary)
    assert "Left chores undone" not in told(live(who(ALL_DAY, traits="Lazy"), 4, 15))


def test_a_general_minus_makes_lazy_worse_and_luck_can_help():
    hurt = who(ALL_DAY, traits="Lazy", conditions={"cut": wound(3, 9)})
    assert hours(live(hurt, 10, 10, MISS)) == [("Singing", 6)]
    lucky = who(ALL_DAY, traits="Lazy, Lucky 2 (Lazy)")
    assert hours(live(lucky, 1, 10, 10, MISS)) == [("Singing", 8)]


def test_three_hours_at_level_4_with_a_trainer_of_level_7_is_rolled_at_11():
    party = [who(taught("Singing", 3), skills="Singing 4"), bram(skills="Singing 7")]
    lira, trainer = advance(party, 11, 6).diaries.values()
    assert (targets(lira), targets(trainer)) == ([("Singing", 11)], [("Singing (teaching)", 6)])
    assert lira.earned == trainer.earned == {"Singing": 1}


def test_a_class_takes_the_trainers_hours_once_and_before_their_own_lessons():
    party = [
        who(taught("Singing", 3)),
        bram(lesson("Climbing", 8), skills="Singing 2"),
        who(taught("Singing", 2), id=3),
    ]
    first, trainer, second = advance(party, *[MISS] * 4).diaries.values()
    assert hours(trainer) == [("Climbing", 5), ("Singing (teaching)", 1)]
    assert (targets(first), targets(second)) == ([("Singing", 10)], [("Singing", 9)])


def test_a_trainer_who_studies_the_skill_rolls_for_it_once():
    party = [who(taught("Singing", 3)), bram(lesson("Singing", 4), skills="Singing 2")]
    assert hours(advance(party, MISS, MISS).diaries[2]) == [("Singing", 4)]


@pytest.mark.parametrize(
    "others",
    [
        [],
        [bram(skills="Singing 4")],
        [bram(skills="Singing 7", habits={"work_town": 6})],
        [bram(skills="Singing 7", conditions={"cut": wound(6, 9)})],
    ],
    ids=["absent", "no better", "busy", "incapacitated"],
)
def test_a_pupil_whose_trainer_cannot_help_learns_alone(others):
    lira = who(taught("Singing", 3), skills="Singing 4")
    assert targets(advance([lira, *others], MISS).diaries[1]) == [("Singing", 8)]


def test_a_hired_trainer_is_paid_each_day_until_the_money_runs_out():
    lira = who(hired("Singing", level=5, fee=4), skills="Singing 2", dollars=10)
    diary = live(lira, MISS, MISS, MISS, count=3)
    assert [target for _, target in targets(diary)] == [9, 9, 6]
    assert (diary.accounts, diary.state.money) == ({"Trainers": -800}, 200)


def test_a_hired_trainer_is_not_paid_once_outgrown_or_for_a_day_lazed_away():
    pupil = who(hired("Singing", level=1, fee=4), dollars=10)
    assert live(pupil, 1, MISS, count=2).accounts == {"Trainers": -400}
    idler = who(hired("Singing", level=1, fee=4), dollars=10, traits="Lazy")
    assert live(idler, 1, 20).accounts == {}


def private_lesson(level, face):
    """Lira needs 8 alone. Her trainer rolls only if there is something to teach."""
    trainer = replace(bram(skills=f"Singing {level}"), sheet_is_open=False)
    party = [who(taught("Singing", 3), skills="Singing 4"), trainer]
    return advance(party, face, *[MISS] * (level > 4)).diaries[1]


def test_a_pupils_dice_tell_nothing_of_a_private_trainer_beyond_the_points_earned():
    seen = {(*rolls(private_lesson(level, face)),) for level in (2, 5, 9) for face in range(9, 20)}
    assert seen == {
        ("Singing: over 8, so it was down to the trainer, 1 point",),
        ("Singing: over 8, so it was down to the trainer, no point",),
    }


def test_a_private_trainer_helps_as_much_as_any_other():
    assert [bool(private_lesson(7, face).earned) for face in (11, 12)] == [True, False]
    assert rolls(private_lesson(7, 8)) == ["Singing: 8 for 8 or less without the trainer, 1 point"]


def test_giving_up_the_watch_gives_back_no_hours_that_a_condition_of_the_same_name_takes():
    curse = Condition(name="Needs More Sleep", effects=effects_on("stat:free_hours", -1))
    lira = who(
        ALL_DAY,
        traits="Needs More Sleep",
        habits={"sleep": "no_watch"},
        conditions={"curse": curse},
    )
    road = live(lira, MISS, place="road", system=house(free_hours_road=4))
    assert hours(road) == [("Singing", 4 - 1)]
