"""NPCs with nothing to do where the party is."""

from uuid import uuid4

import pytest

from characters.conditions.services import wound
from characters.models import Character
from downtime.advancing.services import advance
from downtime.training.services import add_lesson
from rules.downtime.plans import Lesson, Trainer
from rules.expressions.dice import RandomDice
from tests.downtime.advancing.support import go, student, undo, world
from tests.factories import make_character


@pytest.fixture
def harl(table):
    """A slow, wounded NPC with a vice."""
    slow = {"strength": 4, "agility": 4}
    harl = make_character(table.dm, "Harl", skills="Singing 6", traits="Packrat", stats=slow)
    wound(table.dm, uuid4(), character=harl, name="Cut", minus=1, days=3)
    return harl


def test_a_wounded_npc_heals_and_does_nothing_else(table, harl):
    go(table.dm, 10)
    assert Character.objects.get(pk=harl.pk).state == harl.state


def test_an_npc_who_teaches_in_town_does_not_slow_the_party_on_the_road(table, harl):
    lira = make_character(table.player)
    lesson = Lesson(skill="singing", hours=1, trainer=Trainer(character=harl.pk))
    add_lesson(table.dm, uuid4(), character=lira, place="town", lesson=lesson)
    assert go(table.dm, 10, place="road").action.party_report.miles == 10 * 12
    assert Character.objects.get(pk=harl.pk).state == harl.state


def test_an_npc_who_heals_on_the_way_leaves_single_days_equal_to_one_advance(table, harl):
    student(table.player)
    step = go(table.dm, 10, seed=7)
    at_once = world()
    undo(table.dm, step)
    dice = RandomDice(7)
    for _ in range(10):
        advance(table.dm, uuid4(), days=1, dice=dice)
    assert world() == at_once
