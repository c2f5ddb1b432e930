"""An NPC whom the DM has shown can be a player's opponent, and its numbers stay hidden."""

from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps

from campaign.audience import Audience
from characters import access
from characters.models import Character, Roll
from characters.npcs.services import set_shown
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.checks.roll_mode import RollMode
from table.dicebox.services import throw
from table.encounters import services as encounters
from table.exports import Throws
from table.rolls import services
from tests.characters.pages import campaign_url, url, visit
from tests.factories import client_for, make_character
from tests.table.calls.support import answer, pop_up
from tests.table.encounters.support import Evening
from tests.table.rolls.support import everywhere, latest, npc, pick, refigured
from tests.tokens import without_tokens

LUCK = Attempt(what="stat:luck")


def offered(member):
    return {each.name for each in access.opponents(member).filter(is_npc=True)}


@pytest.fixture
def harl(table):
    return npc(table, "Attentiveness 87 level 4")


def show(table, character):
    return visit(table.dm, character.get_absolute_url()).send(url("show", character))


def test_a_player_picks_the_pocket_of_an_npc_once_it_is_shown(table, garth, harl, dice):
    form = pick(table.player, garth, opposed=1)
    assert "Harl" not in form.html
    assert "opponent" in form.send(opponent=harl.pk).errors

    assert "known to the players by name only" in show(table, harl).text
    form = pick(table.player, garth, opposed=1)
    odds = refigured(form, opponent=harl.pk)
    assert "Harl" in form.text
    assert "to succeed" not in odds.text
    assert "would give away an NPC’s numbers" in odds.text

    dice.extend([18, 2])
    board = form.send(opponent=harl.pk, difficulty=10)
    assert "Waiting" in board.text
    assert "Garth tries Pick Pockets" in pop_up(table, table.dm).text
    roll = answer(table.dm, table.campaign.calls.get(), harl, 9, 3)
    assert (roll.opponent, roll.audience, roll.outcome.result) == (harl, "everyone", "failure")

    pages = [odds, board, visit(table.player, board.path), visit(table.player, latest(table))]
    for text in (*(page.text for page in pages), *everywhere(table, table.player, garth)):
        assert not {"87", "96"} & {*text.split()}  # Its rating, and its total.
    assert "96" in visit(table.dm, latest(table)).text
    assert visit(table.player, harl.get_absolute_url()).status == 404

    show(table, harl)
    assert "Harl" not in pick(table.player, garth, opposed=1).html


def test_only_a_dm_shows_an_npc(table, harl):
    with pytest.raises(Refusal, match="Only a DM"):
        set_shown(table.player, uuid4(), character=harl, is_shown=True)


def test_a_group_sneaks_past_a_shown_npc_with_no_odds_and_no_chart(table, garth, harl):
    oren = make_character(table.other, "Oren")
    show(table, harl)
    asked = {"what": "skill:stealth", "characters": [garth.pk, oren.pk], "opponents": [harl.pk]}
    seen = {}
    for member in (table.player, table.dm):
        odds = client_for(member).post(
            campaign_url("calls:group_odds", table), asked | {"leader": garth.pk}
        )
        [chance] = odds.context["chances"]
        seen[member.role] = bool(chance.odds), bool(odds.context["difficulty_choice"])
        assert "87" not in chance.terms
    assert seen == {"player": (False, False), "dm": (True, True)}


def test_an_npc_is_shown_by_whatever_puts_its_name_before_the_table(table, garth):
    dm, public = table.dm, RollMode(Audience.EVERYONE)
    names = ("Rolled", "Revealed", "Blind", "Thrown", "Fought", "Lurker", "Masked", "Planned")
    cast = {name: npc(table, "Luck 9", name) for name in names}
    services.roll(dm, uuid4(), character=cast["Rolled"], attempt=LUCK, mode=public)
    services.roll(dm, uuid4(), character=cast["Blind"], attempt=LUCK)
    services.roll(dm, uuid4(), character=cast["Revealed"], attempt=LUCK)
    services.reveal(dm, uuid4(), hidden=Roll.objects.latest("pk"))
    throw(dm, uuid4(), expression="d6", character=cast["Thrown"], mode=public)
    Evening(table, cast["Planned"], begin=False)
    fight = Evening(table, garth, cast["Fought"], cast["Masked"], begin=False)
    fight.add(cast["Lurker"], hidden=True)
    fight.run(encounters.revise, "Masked", name="A rider", side="foes", initiative=None, out="")
    fight.next_round()
    seen = {"Rolled", "Revealed", "Thrown", "Fought"}
    assert offered(table.player) == seen

    Character.objects.update(is_shown=False)
    import_module("table.encounters.migrations.0003_shown_npcs").show_those_seen(apps, None)
    assert offered(table.player) == seen

    fight.run(encounters.set_hidden, "Lurker", hidden=False)
    assert offered(table.player) == {*seen, "Lurker"}


@pytest.mark.parametrize("expression", ["d20+8714", "d20 + Attentiveness + 8714"])
def test_a_throw_as_an_npc_for_everyone_gives_none_of_its_numbers(table, garth, harl, expression):
    given = {"character": harl, "mode": RollMode(Audience.EVERYONE), "dice": FixedDice(13)}
    thrown = throw(table.dm, uuid4(), expression=expression, **given).throw
    addresses = (thrown.get_absolute_url(), campaign_url("rolls:log", table))
    csv = visit(table.player, addresses[1]).client.get(campaign_url("rolls:download", table))
    [copied] = [*Throws().seen_by(table.player)] or [thrown.__class__(rolled={})]
    texts = [without_tokens(visit(table.player, address).html) for address in addresses]
    for text in (*texts, csv.getvalue().decode(), f"{copied.expression} {copied.rolled}"):
        assert "8714" not in text
        assert "8814" not in text  # 13 + 87 + 8714, from which the rating could be worked out.
