"""A teacher's player has the say over their hours. A day in town has 8, in every game."""

from dataclasses import dataclass
from uuid import uuid4

import pytest

from characters.models import Character
from downtime.advancing.preview import look_ahead
from downtime.reports.models import Report
from downtime.training.planner import Planner
from downtime.training.services import add_lesson
from rules.downtime.plans import Lesson, Trainer
from rules.systems.percentile.downtime.course import Study
from tests.characters.pages import fresh, url, visit
from tests.downtime.advancing.support import go
from tests.factories import client_for, form, make_character

GAMES = ["world-of-empire", "percentile", "wildspace"]


@dataclass
class School:
    """Lira would learn Hunting from Bram, who has 8 hours of his own planned."""

    table: object
    lira: Character
    bram: Character

    def ask(self, hours, who=None, place="town"):
        page = visit(who or self.table.player, url("add_lesson", self.lira, place))
        return page.send(skill="Hunting", hours=hours, trainer="character", character=self.bram.pk)

    def change(self, who=None):
        return visit(who or self.table.player, url("change_lesson", self.lira, "town", "hunting"))

    @property
    def address(self):
        return url("answer_pupil", self.bram, "town", self.lira.pk, "hunting")

    def answer(self, **typed):
        return visit(self.table.other, self.address).send(**typed)

    def decline(self):
        client_for(self.table.other).post(self.address, form(decline="1", hours=""))

    def kept(self, place="town"):
        """The hours that Bram has for himself."""
        return Planner(self.table.dm, fresh(self.bram), place).hours_used

    def home(self, who):
        return visit(who, self.table.campaign.get_absolute_url()).text

    def planner(self):
        return visit(self.table.player, url("training", self.lira, "town")).text


@pytest.fixture
def school(table):
    bram = make_character(table.other, "Bram", skills="Hunting 7")
    own = Lesson(skill="tracking", hours=8, trainer=Trainer(level=9))
    for place in ("town", "road"):
        add_lesson(table.other, uuid4(), character=bram, place=place, lesson=own)
    return School(table, make_character(table.player, "Lira", skills="Hunting 1"), bram)


@pytest.mark.parametrize("game", GAMES)
def test_a_teacher_is_asked_and_accepts_caps_or_declines(table, school, game):
    assert "has not agreed yet" in school.ask(7).text
    assert school.kept() == 8
    assert "Lira asks Bram to teach 7 hours a day of Hunting in town" in school.home(table.other)

    school.answer()
    assert school.kept() == 1
    assert "hours a day" not in school.home(table.other) + school.home(table.player)

    school.answer(hours=2)
    assert school.kept() == 6
    assert "2 of 7 hours with Bram" in school.planner()
    assert "Bram gives 2 of Lira’s 7 hours a day" in school.home(table.player)

    school.decline()
    assert school.kept() == 8
    assert "has declined" in school.planner()
    assert "Bram gives none of Lira’s 7 hours a day" in school.home(table.player)


@pytest.mark.parametrize("game", GAMES)
def test_a_pupil_hears_the_answer_of_a_teacher_whose_sheet_is_private(school, private_sheets, game):
    assert "has not agreed yet" in school.ask(7).text
    school.answer(hours=2)
    assert "2 of 7 hours with Bram" in school.planner()
    assert "has agreed to 2 hours a day." in school.planner()


@pytest.mark.parametrize("game", ["percentile"])
def test_the_days_give_only_the_hours_that_were_agreed(table, school, game):
    school.ask(7)
    go(table.dm, 1)
    assert "the teacher has not agreed yet" in str(Report.objects.get(character=school.lira).told)
    school.answer(hours=2)
    go(table.dm, 3)
    assert Study.find(fresh(school.lira).state, "hunting").hours == 3 * 2
    assert Study.find(fresh(school.bram).state, "tracking").hours == 8 + 3 * 6


def test_a_pupil_studies_alone_until_the_trainer_agrees(school):
    # Reasoning 6, and 1 for each hour after the first; then 1 for each of Bram's 6 levels ahead.
    assert "The number to roll 12" in school.ask(7).text
    school.answer(hours=3)
    assert "The number to roll 14" in school.planner()


@pytest.mark.parametrize("game", GAMES)
def test_no_hour_is_taken_past_the_answer(table, school, game):
    finished = Lesson(skill="tracking", hours=5, target=1, trainer=Trainer(level=9))
    tracker = make_character(table.player, "Lira", skills="Hunting 1\nTracking 1")
    school.lira = tracker
    add_lesson(table.player, uuid4(), character=tracker, place="town", lesson=finished)
    school.ask(2)
    school.answer()
    assert school.kept() == 6  # Not the 5 that the finished lesson passes on,
    for who in (table.player, table.dm):
        school.change(who).send(hours=7)
        assert school.kept() == 6  # nor those of a longer lesson,
        assert "Lira asks Bram to teach 7 hours" in school.home(table.other)
    visit(table.player, url("copy_plan", tracker)).send()
    assert school.kept("road") == 2  # nor any on the road.


def test_a_shorter_lesson_asks_nothing_and_an_answer_spoils_no_open_form(table, school):
    school.ask(4)
    opened = school.change()
    school.answer()
    assert not opened.send(hours=3).errors
    assert school.kept() == 5
    assert "Answer" not in school.home(table.other)


def test_an_answer_holds_for_the_hours_that_were_read(table, school):
    school.ask(2)
    opened = visit(table.other, school.address)
    school.change().send(hours=8)
    opened.send()
    assert school.kept() == 6
    client_for(table.player).post(url("remove_lesson", school.lira, "town", "hunting"), form())
    assert "no longer in the plan" in opened.send().text


def test_only_the_teachers_player_or_a_dm_answers(table, school):
    school.ask(7)
    assert client_for(table.player).post(school.address, form(hours=7)).status_code == 403
    assert school.kept() == 8
    [line] = look_ahead(table.dm, 1, "town").lines
    assert line.title == "Bram has yet to agree to teach Lira Hunting"
    visit(table.dm, line.url).send()
    assert school.kept() == 1


@pytest.mark.parametrize("planned_by", ["a DM", "release 1"])
def test_a_lesson_that_was_never_asked_for_goes_on_and_its_teacher_is_told(
    table, school, planned_by
):
    if planned_by == "a DM":
        school.ask(3, table.dm)
    else:
        lesson = {"skill": "hunting", "hours": 3, "trainer": {"character": school.bram.pk}}
        Character.objects.filter(pk=school.lira.pk).update(plan={"town": [lesson]})
    assert school.kept() == 5
    assert "Lira counts on Bram to teach 3 hours" in school.home(table.other)
    school.change().send(hours=8)
    assert school.kept() == 5
    school.decline()
    assert school.kept() == 8


def test_a_player_does_not_ask_themselves(table, school):
    Character.objects.filter(pk=school.bram.pk).update(owner=table.player.user)
    school.ask(7)
    assert school.kept() == 1
    assert "Answer" not in school.home(table.player)


def test_more_of_an_npcs_hours_are_asked_of_the_dm(table, school):
    Character.objects.filter(pk=school.bram.pk).update(owner=None, is_npc=True)
    school.ask(2, table.dm)
    assert "Answer" not in school.home(table.dm)
    school.change().send(hours=8)
    assert school.kept() == 6
    assert "Lira asks Bram to teach 8 hours" in school.home(table.dm)
    visit(table.dm, school.address).send(hours=3)
    assert "Someone else gives 3 of Lira’s 8 hours" in school.home(table.player)


def test_an_npc_who_is_taught_is_not_named_to_the_teacher(table, school):
    school.lira = make_character(table.dm, "Zorvath")
    school.ask(2, table.dm)
    pages = school.home(table.other) + visit(table.other, school.address).html
    assert "Someone else counts on Bram" in pages
    assert "Zorvath" not in pages + school.answer().html


@pytest.mark.parametrize("game", ["percentile"])
def test_a_lesson_that_left_its_teacher_behind_earns_no_hours(table, school, game):
    plan = {"town": [{"skill": "hunting", "hours": 8}]}  # As a character's file has it.
    Character.objects.filter(pk=school.lira.pk).update(plan=plan)
    go(table.dm, 10)
    assert Study.find(fresh(school.lira).state, "hunting") is None
    assert "It has no teacher." in school.planner()
