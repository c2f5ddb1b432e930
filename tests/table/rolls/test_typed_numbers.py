"""What a DM types for an opponent without a sheet is as secret as an NPC's numbers."""

import re
from uuid import uuid4

import pytest

from characters.models import Roll
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.exports import Rolls
from table.rolls import services
from tests.characters.pages import campaign_url, visit
from tests.factories import make_character
from tests.table.rolls.support import everywhere, latest


def seen(table, who, character):
    pages = [visit(who, latest(table)), visit(who, campaign_url("journal:timeline", table))]
    return " ".join([*(page.text for page in pages), *everywhere(table, who, character)])


@pytest.mark.parametrize(
    ("game", "skill", "faces"),
    [
        ("world-of-empire", "pick_pockets", (18, 2, 9, 3)),
        ("percentile", "stealth", (2, 9)),
        ("wildspace", "stealth", (2, 9)),
    ],
)
@pytest.mark.parametrize("typed_by", ["dm", "player"])
def test_players_read_them_only_if_a_player_typed_them(table, game, skill, faces, typed_by):
    garth = make_character(table.player, "Garth", skills=f"{skill.replace('_', ' ')} 30")
    attempt = Attempt(what=f"skill:{skill}", opposed=True, answers={"their_rating": 187})
    dice = FixedDice(*faces)
    services.roll(getattr(table, typed_by), uuid4(), character=garth, attempt=attempt, dice=dice)

    is_open = typed_by == "player"
    assert "187" in visit(table.dm, latest(table)).text
    text = seen(table, table.player, garth)
    assert bool(re.search(r"\b187\b", text)) == is_open
    whose = "referee" if game == "world-of-empire" else "DM"
    assert (f"The {whose}’s dice" in text) == is_open
    [copied] = Rolls().seen_by(table.player)
    assert ("187" in f"{copied.asked} {copied.rolled}") == is_open


def test_a_players_retry_keeps_them_secret(table, garth):
    answers = {"their_rating": 187, "difficulty": 15}
    attempt = Attempt(what="skill:pick_pockets", opposed=True, answers=answers)
    # 13 + 8 against 15 + 8 fails by 2, which allows another try.
    services.roll(table.dm, uuid4(), character=garth, attempt=attempt, dice=FixedDice(8, 8))
    card = visit(table.player, latest(table)).text
    assert "would give away the DM’s numbers" in card
    services.retry(table.player, uuid4(), failed=Roll.objects.get(), dice=FixedDice(18, 2, 9, 3))
    assert "187" in visit(table.dm, latest(table)).text
    assert not re.search(r"\b187\b", card + seen(table, table.player, garth))


def test_the_chance_of_an_upset_is_for_the_dm_alone(table, garth):
    answers = {"their_rating": -50, "difficulty": 0}
    attempt = Attempt(what="skill:pick_pockets", opposed=True, answers=answers)
    services.roll(table.dm, uuid4(), character=garth, attempt=attempt, dice=FixedDice(2, 20))
    for words in ("the chance was", "despite a chance of"):
        assert words in seen(table, table.dm, garth)
        assert words not in seen(table, table.player, garth)
