from fractions import Fraction

import icepool
import pytest

from rules.downtime.plans import Lesson
from rules.errors import Refusal
from rules.systems.percentile.downtime.course import Study
from tests.rules.systems.percentile.downtime.support import (
    check,
    lesson,
    live,
    party_member,
    person,
    roll,
    told,
)
from tests.rules.systems.percentile.support import GAME, ruled

TEACHER = person("Instruction 30\nHunting 50", willpower_modifier=5)
STUDENT = person("Hunting 20", intelligence_modifier=-3)
CHANCE = 30 + 5 + 50 - 20 - 3


def pair(hours=8, is_open=True, **more):
    student = party_member(1, STUDENT, lesson(hours, character=2, **more))
    return [student, party_member(2, TEACHER, is_open=is_open)]


def forecast(party, who=1, place="town"):
    return GAME.downtime.forecast(party, who, place)


def level(diary, skill="hunting"):
    return diary.state.skills[skill].level


def banked(diary):
    return {study.name: study.hours for study in Study.all_in(diary.state)}


def test_the_chance_is_the_texts_formula_in_its_parts():
    [lesson_forecast] = forecast(pair()).lessons
    assert [part.amount for part in lesson_forecast.target.parts] == [30, 5, 50, -20, -3]
    assert lesson_forecast.chance == Fraction(CHANCE, 100)
    assert lesson_forecast.progress == "0 of 40 hours, next test in 5 days"


@pytest.mark.parametrize(("faces", "gain"), [((61, 1), 0), ((61, 4), 3), ((63,), 0)])
def test_forty_hours_earn_a_test_that_teaches_0_to_3_points(faces, gain):
    diaries = live(pair(), 5, *faces).diaries
    assert level(diaries[1]) == 20 + gain
    assert diaries[1].dice[0][1].startswith(f"Instruction in Hunting: {faces[0]} for 62 or less")
    assert diaries[2].state == TEACHER


def test_spare_hours_are_carried_over_from_one_advance_to_the_next():
    first = live(pair(7), 6, 99).diaries[1]
    assert banked(first) == {"Hunting": 2}
    again = [party_member(1, first.state, lesson(7, character=2)), party_member(2, TEACHER)]
    assert banked(live(again, 5).diaries[1]) == {"Hunting": 37}
    assert banked(live(pair(7), 6, 99, game=ruled(carry_spare_hours=False)).diaries[1]) == {}


def test_an_exact_roll_teaches_the_teacher():
    diaries = live(pair(), 5, CHANCE, 2).diaries
    teacher = diaries[2]
    assert (level(teacher), level(teacher, "instruction"), level(diaries[1])) == (51, 31, 21)
    assert teacher.state.stats["willpower"] == 51


def test_a_student_can_be_better_than_the_teacher():
    party = [party_member(1, person("Hunting 70"), lesson(level=40, teaching=35))]
    assert forecast(party).lessons[0].chance == Fraction(5, 100)
    assert level(live(party, 5, 4, 3).diaries[1]) == 72


def test_a_hired_teacher_comes_only_while_the_fee_is_paid():
    party = [party_member(1, person(money=7_00), lesson(level=40, teaching=35, fee=2_00))]
    assert "The purse alone covers 3 days." in forecast(party).notes[-1]
    diary = live(party, 4).diaries[1]
    assert (diary.state.money, banked(diary)) == (1_00, {"Hunting": 24})
    assert told(diary) == [(4, "No lesson in Hunting: there is no money for the teacher’s fee")]


def test_a_teachers_day_is_shared_between_students_and_their_own_lessons():
    party = [
        party_member(1, TEACHER, lesson(8, "climb", level=50, teaching=50)),
        party_member(2, STUDENT, lesson(5, character=1)),
        party_member(3, STUDENT, lesson(5, character=1)),
    ]
    diaries = live(party, 1).diaries
    assert [banked(diary) for diary in diaries.values()] == [{}, {"Hunting": 5}, {"Hunting": 3}]
    assert forecast(party).free_hours.total == 0
    assert "does not have all the hours" in forecast(party, 3).lessons[0].warning
    assert banked(live(party, 1, place="road").diaries[2]) == {"Hunting": 2}


def test_at_its_target_a_lessons_hours_pass_to_the_next():
    hired = {"level": 60, "teaching": 60}
    party = [party_member(1, STUDENT, lesson(5, target=22, **hired), lesson(1, "climb", **hired))]
    diary = live(party, 10, 1, 3).diaries[1]
    assert (level(diary), banked(diary)) == (22, {"Climb": 8 + 2 * 6})


def test_a_skill_stops_at_99():
    party = [party_member(1, person("Hunting 98"), lesson(level=99, teaching=99))]
    diary = live(party, 50, 1, 4).diaries[1]
    assert (level(diary), diary.earned) == (99, {"Hunting": 1})


@pytest.mark.parametrize(
    ("others", "warning"),
    [([], "no longer in play"), ([party_member(2, person())], "does not have this skill")],
)
def test_without_a_teacher_who_knows_the_skill_nothing_is_learned(others, warning):
    party = [pair()[0], *others]
    assert warning in forecast(party).lessons[0].warning
    assert live(party, 20).diaries[1].state == STUDENT


def test_the_dice_of_a_private_teacher_are_not_in_the_students_diary():
    diary = live(pair(is_open=False), 10, 10, 3, 90).diaries[1]
    assert [text for _, text in diary.dice] == [
        "Instruction in Hunting: made, 2 points",
        "Instruction in Hunting: failed, 0 points",
    ]


def test_the_expected_days_agree_with_the_mean_time_of_the_chain():
    def block(skill):
        gain = (icepool.d100 <= CHANCE + 20 - skill).if_else(icepool.d4 - 1, 0)
        return skill + gain if skill < 35 else skill

    tests = icepool.Die([20]).mean_time_to_absorb(block)
    [lesson_forecast] = forecast(pair(target=35)).lessons
    assert lesson_forecast.days_to_target - 1 < tests * 5 <= lesson_forecast.days_to_target
    assert lesson_forecast.days_to_next == 11  # 5 days ÷ (62% × 3/4) is 10.75.


def test_the_forecast_says_where_a_teacher_is_outgrown():
    [lesson_forecast] = forecast(pair(target=90)).lessons
    assert (lesson_forecast.days_to_target, lesson_forecast.warning) == (
        None,
        "This teacher’s chance runs out at 82%.",
    )


@pytest.mark.parametrize(
    ("planned", "field"),
    [
        (Lesson(skill="hunting", hours=2), "trainer"),
        (lesson(target=0, level=5), "target"),
        (lesson(level=0), "trainer"),
        (lesson(25, level=5), "hours"),
    ],
)
def test_a_lesson_that_cannot_be_given_is_refused(planned, field):
    with pytest.raises(Refusal) as refused:
        GAME.downtime.check_lesson(STUDENT, planned)
    assert refused.value.field == field


def test_one_test_from_the_sheet_raises_the_student_and_on_an_exact_roll_the_teacher():
    outcome, teacher = roll(TEACHER, "skill:instruction", CHANCE, 4, other=STUDENT)
    assert outcome.theirs.applied_to(STUDENT).skills["hunting"].level == 23
    assert {id_: held.level for id_, held in teacher.skills.items()} == {
        "instruction": 31,
        "hunting": 51,
    }
    assert teacher.stats["willpower"] == 51


def test_the_students_numbers_are_in_the_odds_but_not_in_the_terms():
    with_sheet = check(TEACHER, "skill:instruction", STUDENT)
    typed = check(TEACHER, "skill:instruction", level=20, intelligence=-3)
    assert with_sheet.odds().success == typed.odds().success == Fraction(CHANCE, 100)
    assert with_sheet.terms == check(TEACHER, "skill:instruction", person("Hunting 7")).terms
