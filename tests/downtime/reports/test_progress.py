"""What training put into skills must not read as points to spend."""

from uuid import uuid4

import pytest

from downtime.advancing.services import advance
from downtime.training.services import add_lesson
from rules.downtime.plans import Lesson, Trainer
from rules.expressions.dice import FixedDice
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import make_character


@pytest.mark.parametrize(
    ("game", "faces", "told"),
    [
        # A point for each 5 on the d20, and none for the 19.
        ("world-of-empire", (5, 5, 19, 5, 5), "+4 skill progress"),
        # One test for 40 hours, and then d4 − 1.
        ("percentile", (5, 4), "+3% skill progress"),
    ],
)
def test_a_report_calls_it_progress(table, game, faces, told):
    lira = make_character(table.player, skills="Hunting 3")
    lesson = Lesson(skill="hunting", hours=8, trainer=Trainer(level=5, teaching=90))
    add_lesson(table.player, uuid4(), character=lira, place="town", lesson=lesson)
    step = advance(table.dm, uuid4(), days=5, dice=FixedDice(*faces)).advance
    home, report = table.campaign.get_absolute_url(), campaign_url("reports:party", table, step.pk)
    for address in (home, report, url("reports:of_character", lira)):
        text = visit(table.player, address).text
        assert told in text
        assert " points" not in text
    assert fresh(lira).state.points == 0
