"""The percentile game's tests as they are made through the site."""

from uuid import uuid4

import pytest
from django.urls import reverse

from characters.operations import services as operations
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from rules.systems.percentile.injuries import damage_taken
from table.calls import groups
from table.calls import services as calls
from table.calls.models import RollRequest
from table.checks.roll_mode import RollMode
from table.rolls import services as rolls
from tests.factories import client_for, form, make_character


@pytest.fixture
def game():
    return "percentile"


def seated(member, name, skills, **stats):
    usual = member.campaign.system.average().stats
    return make_character(member, name, skills=skills, stats=usual | stats)


def read_by(member, roll):
    return client_for(member).get(roll.get_absolute_url()).text


def test_a_player_treats_a_companion_once_from_the_form(table):
    medic = seated(table.player, "Maud", "First Aid 60")
    brutus = seated(table.other, "Brutus", "Climb 30")
    operations.perform(table.other, uuid4(), character=brutus, key="injury", answers={"damage": 20})
    table.campaign.physical_dice = True
    table.campaign.save()
    url = reverse("rolls:roll", args=[table.campaign.pk, medic.pk, "skill:first_aid"])

    def treat():
        posted = form(opponent=brutus.pk, faces="10")
        return client_for(table.player).post(f"{url}?opposed=1", posted, follow=True).text

    assert "10 damage healed" in treat()
    assert "Brutus has no fresh injury" in treat()
    brutus.refresh_from_db()
    assert damage_taken(brutus.state) == 10


@pytest.mark.parametrize(
    ("skill", "faces", "secrets"),
    [
        ("interrogation", (3, 40), ["5 true answers", "Made by 23"]),
        ("negotiation", (3, 40), ["in your favour", "for 50 gold"]),
        ("perception", (3, 40), ["Noticed, by 54", "takes 23 off"]),
        ("stealth", (70, 58), ["leaving 53", "Missed by 5"]),
    ],
)
def test_an_open_test_against_an_npc_tells_a_player_none_of_its_numbers(
    table, skill, faces, secrets
):
    hero = seated(table.player, "Nicolia", f"{skill} 80")
    npc = seated(table.dm, "Quill", "Negotiation 63, Perception 63, Stealth 63", willpower=63)
    attempt = Attempt(what=f"skill:{skill}", opposed=True, answers={"price": 100})
    rolls.roll(
        table.dm,
        uuid4(),
        character=hero,
        attempt=attempt,
        opponent=npc,
        dice=FixedDice(*faces),
        mode=RollMode(),
    )
    roll = table.campaign.rolls.get()
    for_dm, for_player = read_by(table.dm, roll), read_by(table.player, roll)
    for secret in ["<b>63</b>", *secrets]:
        assert secret in for_dm
        assert secret not in for_player


def test_a_defender_answers_with_their_shield(table):
    fencer = seated(table.player, "Nicolia", "Melee Weapons (Sword) 50")
    brutus = seated(table.other, "Brutus", "Shield 45")
    attempt = Attempt(what="skill:melee_weapons:sword", opposed=True)
    rolls.challenge(
        table.player,
        uuid4(),
        character=fencer,
        attempt=attempt,
        opponents=[brutus],
        dice=FixedDice(30),
    )
    shield = {"guard_shield": True}
    calls.answer(
        table.other,
        uuid4(),
        roll_request=RollRequest.objects.get(),
        answers=shield,
        dice=FixedDice(25),
    )
    assert table.campaign.rolls.get().outcome.headline == "Stopped by Shield"


def test_the_dm_calls_for_a_climb_and_settles_the_slope(table):
    climber = seated(table.player, "Nicolia", "Climb 60")
    posted = form(what="skill:climb", characters=[climber.pk], slope="sheer", slippery="on")
    client_for(table.dm).post(reverse("calls:new", args=[table.campaign.pk]), posted)
    url = reverse("calls:answer", args=[table.campaign.pk, RollRequest.objects.get().pk])
    client_for(table.player).post(url, form(slope="moderate", handholds="on"))
    assert table.campaign.rolls.get().chance == 0.25


def test_a_party_hunts_together_and_nobody_opposes_it(table):
    party = [seated(table.player, "Wren", "Hunting 40"), seated(table.other, "Pip", "Hunting 10")]
    hunt = {"group": party, "attempt": Attempt(what="skill:hunting")}
    with pytest.raises(Refusal, match="Nobody rolls against"):
        groups.roll_together(table.dm, uuid4(), opponents=[seated(table.dm, "Quill", "")], **hunt)
    groups.roll_together(table.dm, uuid4(), **hunt)
    bow = {"method": "missile_weapons"}
    calls.answer(
        table.player,
        uuid4(),
        roll_request=RollRequest.objects.get(),
        answers=bow,
        dice=FixedDice(50, 25),
    )
    assert table.campaign.rolls.get().outcome.headline == "2 meals of meat"
