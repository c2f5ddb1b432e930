from uuid import uuid4

from downtime.advancing.services import advance
from downtime.training.growth import Growth
from downtime.training.services import add_lesson
from rules.downtime.plans import Lesson
from rules.expressions.dice import FixedDice
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import client_for, form


def points(table, character):
    """Days since the campaign began, and the sum of the levels."""
    return [(p.day - table.campaign.day, p.total) for p in Growth(fresh(character)).points]


def test_a_new_character_has_nothing_to_chart(table, lira):
    assert "will be charted here" in visit(table.player, url("growth", lira)).text


def test_a_level_bought_counts_on_its_day_until_it_is_undone(table, lira):
    advance(table.dm, uuid4(), days=5)
    visit(table.player, url("spend", lira, "singing")).send()
    assert points(table, lira) == [(0, 3), (5, 4)]
    assert "4 skill levels in all, from 3" in visit(table.other, url("growth", lira)).text
    client_for(table.player).post(url("undo", lira, lira.entries.latest("pk").pk), form())
    assert points(table, lira) == [(0, 3)]


def test_a_level_learned_counts_on_its_own_day_inside_the_advance(table, lira):
    lesson = Lesson(skill="climbing", hours=1, target=2)
    add_lesson(table.player, uuid4(), character=lira, place="town", lesson=lesson)
    # Level 2 of a skill of Difficulty 2 costs 4, and each 5 earns one point.
    act = advance(table.dm, uuid4(), days=10, dice=FixedDice(*[5] * 10))
    assert points(table, lira) == [(0, 3), (4, 4)]
    visit(table.dm, campaign_url("calendar:undo", table, act.advance.pk)).send()
    assert points(table, lira) == [(0, 3)]
