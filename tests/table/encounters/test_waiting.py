"""What waits for the DM is not lost, and a sheet's rolls keep to the rules of a fight."""

from uuid import uuid4

import pytest

from characters.models import Roll
from rules.checks.rolls import Attempt
from rules.encounter import turns
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.encounters import play, services
from table.encounters.models import Encounter
from table.rolls import services as rolls
from tenday.deleting.purging import purge
from tests.characters.pages import campaign_url, url, visit
from tests.factories import client_for, make_character
from tests.table.encounters.support import Evening, Skirmish, fighter
from tests.tenday.deleting.support import a_month_later


def test_a_discarded_encounter_is_restored_with_its_cast(table):
    evening = Evening(table, make_character(table.player), begin=False, foe="Bandit", count=2)
    before, address = evening.encounter.data, evening.url()
    assert "is in Recently deleted" in visit(table.dm, evening.url("end")).send().text
    assert visit(table.dm, address).status == 404
    assert "At the ferry" not in visit(table.player, campaign_url("deleted:index", table)).text

    listed = visit(table.dm, campaign_url("deleted:index", table))
    restored = listed.send(campaign_url("deleted:encounter", table, evening.pk))
    assert (restored.path, evening.encounter.data) == (address, before)
    evening.next_round()
    assert sorted(each.name for each in evening.encounter.fight.order()) == [
        "Bandit 1",
        "Bandit 2",
        "Lira",
    ]


def test_only_a_dm_restores_an_encounter_and_only_for_30_days(table):
    evening = Evening(table, begin=False, foe="Bandit")
    encounter = evening.encounter
    evening.run(services.end)
    with pytest.raises(Refusal, match="Only a DM"):
        services.restore(table.player, uuid4(), encounter=encounter)
    purge()
    assert Encounter.everything.count() == 1
    a_month_later()
    assert Encounter.everything.count() == 0


def test_hits_wait_through_the_rounds_and_can_be_entered_one_by_one():
    fight = Skirmish(kel=fighter(damage="d8"), rat={"defense": 17})
    fight.attack("kel", "rat", 21, 7)
    fight.next_round()
    fight.attack("kel", "rat", 12, 2)
    fight.next_round()

    def wound():
        return turns.moves(fight.scene, "rat")["wound"]

    assert wound().intro.endswith("2 hits: 7 damage, +1 critical level; 2 damage.")
    fight.do("rat", "wound", minus=1, all_hits=False)
    assert wound().prominent
    assert wound().intro.endswith("1 hit: 2 damage.")
    fight.do("rat", "wound", minus=0)
    assert not wound().prominent


def test_a_wound_that_is_entered_late_breaks_no_later_casting():
    fight = Skirmish(kel=fighter("Focus 4\nShield"), rat={"attack": 5})
    fight.attack("rat", "kel", 20)
    fight.next_round()
    fight.do("kel", "shield")
    fight.do("kel", "wound", minus=1)
    assert fight.scene["kel"].casting.title == "Shield"


@pytest.mark.parametrize(
    ("game", "faces", "answers", "prompts"),
    [
        ("world-of-empire", [29], {}, ["Wound"]),
        ("the-game", [2], {"check": "none"}, ["Dodge", "Damage"]),
        ("percentile", [2], {"unaware": True}, ["Damage"]),
        ("wildspace", [2], {"unaware": True}, ["Damage"]),
    ],
)
def test_in_every_game_a_hit_still_waits_in_the_next_round_and_at_the_end(
    table, faces, answers, prompts
):
    evening = Evening(table, foe="Bandit", count=2)
    evening.do("Bandit 1", "attack", *faces, target="Bandit 2", **answers)
    evening.next_round()
    for address in (evening.url(), evening.url("end")):
        text = visit(table.dm, address).text
        assert all(f"{prompt}: Bandit 2" in text for prompt in prompts)


@pytest.fixture
def kel(table):
    return make_character(table.player, "Kel", skills="Focus 4\nShield\nHeal")


def from_the_sheet(table, character, what):
    return client_for(table.player).get(url("rolls:roll", character, what), follow=True)


def test_a_discipline_from_the_sheet_takes_its_time_and_its_minus_3(table, kel):
    evening = Evening(table, kel, foe="Rat")
    address = from_the_sheet(table, kel, "skill:shield").wsgi_request.path
    assert address == evening.url("move", "Kel", "shield")

    fight = visit(table.player, address).send()
    assert "Shield is rolled on Kel’s turn in round 1." in fight.text
    assert "Attack 3 Defense 15" in fight.text  # From 6 and 18.
    assert not Roll.objects.exists()
    assert "Kel is casting already." in from_the_sheet(table, kel, "skill:shield").text


def test_no_discipline_is_rolled_at_once_while_its_caster_is_in_a_fight(table, kel):
    def shield():
        given = {"attempt": Attempt(what="skill:shield"), "dice": FixedDice(3, 12)}
        return rolls.roll(table.player, uuid4(), character=kel, **given)

    evening = Evening(table, kel, foe="Rat", begin=False)
    shield()
    evening.run(play.next_round, seen=0)
    with pytest.raises(Refusal, match="from the fight’s page"):
        shield()
    with pytest.raises(Refusal, match="from the fight’s page"):
        rolls.retry(table.player, uuid4(), failed=Roll.objects.get())
    refused = from_the_sheet(table, kel, "skill:heal").text
    assert "Heal takes hours" in refused
    assert f'href="{evening.url()}"' in refused
    assert not from_the_sheet(table, kel, "stat:luck").redirect_chain

    evening.run(services.remove, "Kel")
    assert not from_the_sheet(table, kel, "skill:shield").redirect_chain


@pytest.mark.parametrize("game", ["wildspace"])
def test_a_climbing_check_from_the_sheet_is_the_one_that_the_fight_waits_for(table):
    dorrik = make_character(table.player, "Dorrik")
    evening = Evening(table, dorrik, foe="Rat")
    evening.do("Dorrik", "go-aloft")
    address = from_the_sheet(table, dorrik, "aloft:keep").wsgi_request.path
    assert address == evening.url("move", "Dorrik", "keep-balance")
