"""A roll with an NPC looks the same to a player, whatever the NPC's numbers and dice were."""

import re
from uuid import uuid4

import pytest

from campaign.audience import Audience
from characters.models import Roll
from rules.checks.rolls import Actor, Attempt
from rules.systems.world_of_empire.figures import WoeFigures
from rules.systems.world_of_empire.procedures.chapter import procedures
from table.checks.roll_mode import RollMode
from table.rolls import services
from tests.characters.pages import Page, campaign_url, url, visit
from tests.factories import HTMX, client_for, make_character
from tests.rules.support import BOOK, character
from tests.table.rolls.support import everywhere, latest, npc, pick

SKILLS = "Pick Pockets 3, Persuasion 3, Leadership 3, Traps 3, Ambush 3, Strike from Behind 3"
SKILLS += ", Strike from Surprise 3"
RATED = ["Attentiveness", "Pick Pockets", "Persuasion", "Leadership", "Traps", "Ambush"]
RATED += ["Strike from Surprise"]
SKILLED = character(SKILLS)
OPPOSED = [
    "skill:pick_pockets",
    "skill:persuasion",
    "stat:willpower",
    *(
        found.what
        for found in procedures(WoeFigures(BOOK, SKILLED), Actor("", SKILLED)).values()
        if found.opposed
    ),
]
WON = {"modifier": 55, "difficulty": 45}
LOST = {"modifier": 0, "difficulty": 0}
SLIPPED = {"modifier": -12, "difficulty": 10}


class Loaded:
    """Each side's dice all show one face, or as near as they can. A referee's d100 shows 99."""

    def __init__(self, **faces):
        self.faces = {"actor": 10, "opponent": 10, "referee": 5} | faces

    def roll(self, sides, side="actor"):
        return 99 if (sides, side) == (100, "referee") else min(sides, self.faces[side])


@pytest.fixture
def rogue(table):
    return make_character(table.player, "Garth", skills=SKILLS)


@pytest.fixture
def harls(table):
    """Two NPCs of one name, by their marker: the number that is every rating of theirs."""

    def harl(marker, level):
        skills = [f"{name} {marker} level {level}" for name in RATED]
        stats = [f"{name} {marker}" for name in ("Willpower", "Fortitude", "Attack")]
        return npc(table, "\n".join([*skills, *stats]))

    return {47: harl(47, 1), 29: harl(29, 9)}


def panel(who, address):
    client = client_for(who)
    return Page(client, client.get(address, headers=HTMX))


def seen(table, actor, opponent, attempt, dice):
    """The card and the log, for a player and for the DM. The roll is then taken away."""
    services.roll(
        table.dm,
        uuid4(),
        character=actor,
        opponent=opponent,
        attempt=attempt,
        dice=dice,
        mode=RollMode(Audience.EVERYONE),
    )
    card, whole = (panel(who, latest(table)) for who in (table.player, table.dm))
    log = visit(table.player, campaign_url("rolls:log", table))
    # All of the HTML but keys, tokens and the ids in addresses.
    html = re.sub(r'value="[\w-]{36,}"|rolls/\d+/', "", card.html)
    Roll.objects.all().delete()
    return (html, card.text, log.text), whole.text


@pytest.mark.parametrize("what", OPPOSED)
def test_nothing_of_an_npc_opponent_shows(table, rogue, harls, what):
    for answers in (WON, LOST, SLIPPED):
        attempt = Attempt(what=what, opposed=True, answers=answers)
        one, one_whole = seen(table, rogue, harls[47], attempt, Loaded())
        other, other_whole = seen(table, rogue, harls[29], attempt, Loaded(opponent=17))
        assert one == other
        _, card, log = one
        assert "against Harl" in log
        assert re.search(r"d[23]0: 10\b", card)
        assert "chance" not in card
        if answers is WON:
            assert re.search("[+−]47", one_whole)
            assert re.search("[+−]29", other_whole)


@pytest.mark.parametrize("what", OPPOSED)
def test_nothing_of_an_npc_roller_shows_but_the_players_own_dice_do(table, rogue, harls, what):
    attempt = Attempt(what=what, opposed=True, answers={"difficulty": 20})
    one, one_whole = seen(table, harls[47], rogue, attempt, Loaded(opponent=7))
    other, other_whole = seen(table, harls[29], rogue, attempt, Loaded(actor=17, opponent=7))
    assert one == other
    assert one_whole != other_whole
    assert "Harl" in one[1]
    if what != "skill:strike_from_behind":
        assert "d20: 7 +" in one[1]


def test_an_npc_who_cannot_answer_looks_like_one_who_failed(table, rogue, harls):
    attempt = Attempt(what="skill:pick_pockets", opposed=True, answers=WON)
    starred = attempt.but(answers=WON | {"resists": "skill:musician"})
    unable, whole = seen(table, rogue, harls[47], starred, Loaded())
    assert "No answer" in whole
    assert unable == seen(table, rogue, harls[47], attempt, Loaded())[0]


def test_the_retry_of_an_appeal_has_no_odds(table, rogue):
    """Garth's 10 + 6 + 6 + 9 is 31, which loses by 3 and by 7."""
    attempt = Attempt(what="skill:persuasion", opposed=True)
    one, other = (
        seen(table, rogue, npc(table, f"Willpower {marker}"), attempt, Loaded())[0]
        for marker in (24, 28)
    )
    assert one == other
    assert "Try once more" in one[1]
    assert "%" not in one[1]


def test_an_npcs_roll_alone_shows_only_its_result(table, dice):
    dice.extend([1, 19, 10])
    card = pick(table.dm, npc(table, "Pick Pockets 47 level 6")).send(audience="public")
    text = visit(table.player, card.path).text
    assert "Harl: Pick Pockets Fumble Harl failed." in text
    assert not re.search("47|d20|d10|or less|%", text)


def test_a_private_roll_reaches_the_player_that_an_npc_rolled_against(table, garth, dice):
    dice.extend([17, 3, 8, 19])
    page = pick(table.dm, npc(table, "Pick Pockets 47"), opposed=1)
    card = page.send(opponent=garth.pk, audience="private", unasked="on")
    assert "d20: 8 +" in visit(table.player, card.path).text
    assert "Harl" not in "".join(everywhere(table, table.other, garth))


def test_a_first_stage_that_no_npc_touched_is_shown_whole(table, garth, dice):
    dice.extend([2, 9])
    page = visit(table.dm, url("rolls:roll", garth, "skill:pick_pockets", opposed=1))
    card = page.send(opponent=npc(table, "Attentiveness 47").pk, audience="public")
    text = visit(table.player, card.path).text
    assert "Failed by 4" in text
    assert "to make the first stage" in text
    assert "to succeed" not in text
