"""The review tells what a change would do to lessons and habits."""

from uuid import uuid4

import pytest

from downtime.training.services import add_lesson
from rules.downtime.plans import Lesson, Trainer
from tests.campaign.games.house_rules.support import Editor, moves
from tests.factories import make_character

GAMES = ["world-of-empire", "percentile", "wildspace"]


def plan(table, skills="", **hours):
    lira = make_character(table.player, skills=skills)
    for skill, count in hours.items():
        lesson = Lesson(skill=skill, hours=count, trainer=Trainer(level=4, teaching=30))
        add_lesson(table.player, uuid4(), character=lira, place="town", lesson=lesson)


def notices(review):
    return [fault for one in review.context["moved"] for fault in one.faults]


@pytest.mark.parametrize("game", GAMES)
def test_retiring_a_skill_lists_the_lesson_that_stops(table, game):
    plan(table, hunting=3, tracking=2)
    review = Editor(table).ask_to("retire", "skills", "hunting")
    [notice] = notices(review)
    assert notice.startswith("The lesson in Hunting in town stops. Hunting is retired")
    assert moves(review)["Lira"]["The lesson in Tracking in town, hours a day"] == ("2", "5")
    assert "No number" not in review.content.decode()


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_in_a_skill_that_is_on_the_sheet_goes_on(table, game):
    plan(table, "Hunting 1", hunting=3)
    assert Editor(table).ask_to("retire", "skills", "hunting").context["moved"] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_shorter_day_lists_the_lessons_that_it_cuts(table, game):
    plan(table, hunting=5, tracking=3)
    review = Editor(table).propose("settings", "free_hours_town", value=4)
    assert notices(review) == ["The lesson in Tracking in town stops. No hours are left for it."]
    assert moves(review)["Lira"]["The lesson in Hunting in town, hours a day"] == ("5", "4")


@pytest.mark.parametrize("game", GAMES)
def test_a_lower_highest_level_lists_the_lesson_that_it_ends(table, game):
    plan(table, "Hunting 2", hunting=3)
    review = Editor(table).propose("skills", "hunting", cap=2)
    assert notices(review)[0].startswith("The lesson in Hunting in town stops.")


def test_a_lessons_chance_and_a_usual_upkeep_are_numbers_that_move(table):
    plan(table, "Hunting 1", hunting=3)
    # Reasoning 6, two hours after the first, and a trainer 3 levels ahead: 11 of 20, then 13.
    review = Editor(table).propose("settings", "learning_per_hour", value=2)
    assert moves(review) == {"Lira": {"The lesson in Hunting in town, chance": ("55%", "65%")}}
    review = Editor(table).propose("settings", "upkeep_town", value=7)
    assert moves(review)["Lira"]["Daily upkeep in town ($)"][1] == "7"
