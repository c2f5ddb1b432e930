from uuid import uuid4

import pytest

from characters.plans import lessons_of, plan_of
from downtime.training import services
from rules.downtime.plans import Lesson, Trainer
from tests.characters.pages import fresh, queries, url, visit
from tests.factories import client_for, form, make_character


def add(who, pupil, skill, hours=2, place="town", **typed):
    return visit(who, url("add_lesson", pupil, place)).send(skill=skill, hours=hours, **typed)


def planned(character, place="town"):
    return [(id_, lesson.hours) for id_, lesson in lessons_of(fresh(character), place).items()]


def planner(who, character):
    return visit(who, url("training", character, "town"))


def test_a_lesson_shows_its_chance_and_the_date_of_its_next_level(table, lira):
    text = add(table.player, lira, "singing", 3, trainer="hired", level=4, fee="2.50").text
    assert "3 hours with a hired trainer (level 4, $2.50 a day)" in text
    # Reasoning 6, two hours after the first, and a trainer two levels ahead.
    assert "The number to roll 10" in text
    assert "50%" in text
    assert "Level 3 about Winter" in text
    assert "In town Singing 3 h" in visit(table.other, url("sheet", lira)).text


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"skill": "Singign"}, "skill", "Did you mean Singing"),
        ({"skill": "Climbing"}, "skill", "already planned in town"),
        ({"hours": 25}, "hours", "24"),
        ({"skill": "Bolt"}, "skill", "Honan"),
        ({"trainer": "hired"}, "level", "level"),
        ({"trainer": "hired", "level": 5, "fee": "-1"}, "fee", "below 0"),
        ({"trainer": "character"}, "character", "Choose who"),
    ],
)
def test_a_bad_lesson_is_told_why_and_changes_nothing(table, lira, typed, field, cause):
    add(table.player, lira, "Climbing")
    page = add(table.player, lira, **{"skill": "Singing"} | typed)
    assert cause in page.errors[field]
    assert planned(lira) == [("climbing", 2)]


def test_lessons_are_moved_copied_and_removed(table, lira):
    for skill in ("Singing", "Climbing", "Musician (Lute)"):
        add(table.player, lira, skill)
    client = client_for(table.player)
    for skill, by in (("musician:lute", -1), ("singing", 1), ("musician:lute", -1)):
        client.post(url("move_lesson", lira, "town", skill), form(by=by))
    visit(table.player, url("copy_plan", lira)).send()
    client.post(url("remove_lesson", lira, "town", "singing"), form())
    assert planned(lira) == [("musician:lute", 2), ("climbing", 2)]
    assert planned(lira, "road") == [("musician:lute", 2), ("singing", 2), ("climbing", 2)]


def test_a_stale_form_never_edits_the_wrong_lesson(table, lira):
    add(table.player, lira, "Singing")
    add(table.player, lira, "Climbing")
    singing, climbing, late = (
        visit(table.player, url("change_lesson", lira, "town", skill))
        for skill in ("singing", "climbing", "climbing")
    )
    client_for(table.dm).post(url("remove_lesson", lira, "town", "singing"), form())
    assert "no longer in the plan" in singing.send(hours=5).text
    again = client_for(table.player).get(url("change_lesson", lira, "town", "singing"), follow=True)
    assert (again.status_code, "no longer in the plan" in again.text) == (200, False)
    climbing.send(hours=4)
    assert "has changed since you opened it" in late.send(hours=1).text
    assert planned(lira) == [("climbing", 4)]


def test_a_trainer_sees_the_hours_that_they_give(table, lira):
    bram = make_character(table.other, "Bram", skills="Singing 7")
    add(table.player, lira, "Singing", trainer="character", character=bram.pk)
    visit(table.other, url("answer_pupil", bram, "town", lira.pk, "singing")).send()
    assert "Trained by Bram house rule +5" in planner(table.player, lira).text
    assert "Singing, to Lira 2 hours" in planner(table.other, bram).text


def test_a_private_trainers_level_makes_no_difference_to_the_page(table, private_sheets, lira):
    def seen(level):
        bram = make_character(table.other, "Bram", skills=f"Singing {level}")
        add(table.player, lira, "Singing", trainer="character", character=bram.pk)
        visit(table.other, url("answer_pupil", bram, "town", lira.pk, "singing")).send()
        text = planner(table.player, lira).text
        services.remove_lesson(table.dm, uuid4(), character=lira, place="town", skill_id="singing")
        return text

    assert seen(1) == seen(7)


def test_an_npc_is_never_named_to_a_player(table, lira):
    npc = make_character(table.dm, "Zorvath", skills="Singing 7")
    assert (
        "character"
        in add(table.player, lira, "Singing", trainer="character", character=npc.pk).errors
    )
    add(table.dm, lira, "Singing", trainer="character", character=npc.pk)
    add(table.dm, npc, "Climbing", trainer="character", character=lira.pk)
    change = visit(table.player, url("change_lesson", lira, "town", "singing"))
    after = change.send(hours=3)
    assert "Zorvath" not in change.html + after.html
    assert "3 hours with someone else" in after.text
    assert "Trained by Zorvath house rule +5" in planner(table.dm, lira).text


def test_habits_keep_only_what_is_not_the_default(table, lira):
    page = visit(table.player, url("habits", lira))
    assert "wage_town" in page.send(wage_town=-1).errors
    assert "Daily wage in town ($) 7" in page.send(wage_town=7).text
    assert plan_of(fresh(lira)).habits == {"wage_town": 7}


def test_queries_do_not_grow_with_lessons_or_trainers(table, lira):
    addresses = [url("training", lira, "town"), url("sheet", lira), url("growth", lira)]
    before = [queries(table.player, address) for address in addresses]
    for skill in ("singing", "climbing", "swimming"):
        trainer = Trainer(character=make_character(table.other, skills=f"{skill} 5").pk)
        lesson = Lesson(skill=skill, hours=1, trainer=trainer)
        services.add_lesson(table.player, uuid4(), character=lira, place="town", lesson=lesson)
    assert [queries(table.player, address) for address in addresses] == before
    assert before[1] <= 12
