"""What is refused, and what the planner says of a plan."""

from fractions import Fraction

import pytest

from rules.downtime.plans import Lesson
from rules.errors import Refusal
from tests.rules.support import SYSTEM
from tests.rules.systems.world_of_empire.downtime.support import (
    bram,
    hired,
    lesson,
    live,
    taught,
    who,
    wound,
)


def forecast(*party, place="town"):
    return SYSTEM.downtime.forecast(party, 1, place)


def parts(value):
    return [(part.label, part.amount) for part in value.parts]


@pytest.mark.parametrize(
    ("bad", "field", "cause"),
    [
        (Lesson(skill="flying", hours=1), "skill", "no such skill"),
        (Lesson(skill="musician", hours=1), "subject", "(?i)instrument"),
        (lesson("Attentiveness"), "skill", "Attentiveness stops at level 4"),
        (lesson("Hypnotism"), "skill", "Hypnotism is exotic"),
        (lesson("Bolt"), "skill", "Honan|Focus"),
        (lesson("Singing", 0), "hours", "from 1 to 24 hours"),
        (lesson("Singing", 25), "hours", "from 1 to 24 hours"),
        (lesson("Singing", target=-1), "target", "levels from 0"),
        (lesson("Durshi", target=5), "target", "Durshi has levels from 0 to 4"),
        (hired("Singing", level=0), "trainer", "level is from 1"),
        (hired("Singing", level=3, fee=-1), "trainer", "fee cannot be less"),
    ],
)
def test_a_lesson_that_can_never_work_is_refused_with_its_cause(bad, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        SYSTEM.downtime.check_lesson(who(skills="Attentiveness 4").state, bad)
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("lessons", "cause"),
    [
        ([Lesson(skill="flying", hours=1)], "no such skill"),
        ([lesson("Hypnotism")], "exotic"),
        ([lesson("Singing", target=2)], "target is reached"),
        ([lesson("Climbing", 8), lesson("Singing")], "No hours are left"),
        ([lesson("Singing"), lesson("Singing", 2)], "one roll a day"),
        ([taught("Singing", by=9)], "not with the party"),
        ([taught("Singing")], "Bram has no higher level"),
        ([taught("Climbing", 3)], "Bram does not have the hours"),
        ([hired("Singing", level=2)], "no higher level"),
        ([hired("Singing", level=5, fee=1)], "no money"),
    ],
)
def test_a_lesson_that_does_not_work_today_says_why(lessons, cause):
    trainer = bram(skills="Singing 2, Climbing 5", habits={"work_town": 6})
    assert cause in forecast(who(*lessons, skills="Singing 2"), trainer).lessons[-1].warning


def test_a_plan_that_has_outlived_its_skills_and_questions_still_runs():
    habits = {"doses": "take", "wage_town": "plenty", "upkeep_town": -5}
    lira = who(Lesson(skill="flying", hours=8), lesson("Singing", 8), habits=habits)
    diary = live(lira, 13)
    assert (diary.earned, diary.accounts) == ({"Singing": 1}, {})


def test_the_chance_opens_into_its_parts():
    lira = who(taught("Singing", 3), skills="Singing 4", traits="Fast Learner (Singing)")
    [lesson_forecast] = forecast(lira, bram(skills="Singing 7")).lessons
    assert [amount for _, amount in parts(lesson_forecast.target)] == [6, 2, 3, 1]
    assert (lesson_forecast.chance, lesson_forecast.next_level) == (Fraction(12, 20), 5)


def test_the_free_hours_open_into_their_parts():
    lira = who(skills="Singing 3", traits="Needs Little Sleep", habits={"work_town": 3})
    hours = forecast(lira, bram(taught("Singing", 2, by=1))).free_hours
    assert parts(hours) == [
        ("In town", 8),
        ("Needs Little Sleep", 2),
        ("Work", -3),
        ("Teaching Singing", -2),
    ]


def test_a_pace_that_never_gets_there_has_no_date():
    """Reasoning 2 earns 0.15 a day, and Poor Memory loses 0.2 × 0.9."""
    dull = {"intelligence": 4, "willpower": 4}
    lira = who(lesson("Singing"), skills="Singing 2", traits="Poor Memory 3", stats=dull)
    [lesson_forecast] = forecast(lira).lessons
    assert lesson_forecast.days_to_next is None
    assert "lost about as fast" in lesson_forecast.warning


@pytest.mark.parametrize(
    ("someone", "note"),
    [
        (who(lesson("Singing", 5)), "3 free hours a day go unused."),
        (who(hired("Singing", level=3, fee=4), dollars=21), "covers 5 days."),
        (who(conditions={"cut": wound(6, 3)}), "Incapacitated"),
        (
            who(traits="Lazy"),
            "on 42.8% of days.",
        ),  # 171 of the 400 pairs of dice fail by 1 or more.
    ],
)
def test_the_planner_notes_what_the_dates_depend_on(someone, note):
    assert note in " ".join(forecast(someone).notes)
