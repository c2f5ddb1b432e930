from functools import partial
from uuid import uuid4

import pytest

from campaign.models import Campaign
from characters import ledger
from characters.conditions import services as conditions
from rules.errors import Refusal
from table.encounters import play, services
from table.encounters.models import Encounter, Line
from tests.characters.pages import campaign_url, fresh, queries, visit
from tests.factories import make_character
from tests.table.encounters.support import Evening


@pytest.fixture
def lira(table):
    return make_character(table.player, skills="Sword 4\nFocus 4\nShield")


@pytest.fixture
def evening(table, lira):
    return Evening(table, lira, foe="Bandit", count=2)


def test_a_dm_sets_up_a_fight_without_javascript(table, lira):
    harl = make_character(table.dm, "Harl", stats={"agility": 20})
    new = visit(table.dm, campaign_url("encounters:new", table))
    page = new.send(npcs=harl.pk, foe=" <Rat> ", count=2, melee_initiative="−2", damage="D4 + 1")
    encounter = Encounter.objects.get()
    page = page.send(campaign_url("encounters:next_round", table, encounter.pk))
    order = [(c.name[:5], c.initiative) for c in Encounter.objects.get().fight.order()]
    assert order == [("Harl", 8), ("Lira", 6), ("<Rat>", -2), ("<Rat>", -2)]
    assert "Harl’s turn" in page.text
    assert "rat" not in page.tags


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"foe": "Rat", "damage": "lots"}, "damage"),
        ({"foe": "Rat", "defense": ""}, "defense"),
        ({"foe": "Rat", "count": 21}, "count"),
        ({"attack": 12}, "foe"),
    ],
)
def test_a_slip_in_a_quick_foe_is_shown_beside_its_field(table, lira, typed, field):
    page = visit(table.dm, campaign_url("encounters:new", table)).send(name="Kept", **typed)
    assert ([*page.errors], page.values["name"]) == ([field], "Kept")
    assert not Encounter.objects.exists()


def test_a_player_attacks_with_typed_dice_and_ends_their_turn(table, evening):
    Campaign.objects.update(physical_dice=True)
    attack = visit(table.player, evening.url("move", "Lira", "attack"))
    assert attack.send(faces="31").errors == {"faces": "A d30 cannot show 31."}
    result = attack.send(faces="17")
    assert "Hit, +1 critical level Sword, Attack 27 · physical dice" in result.text
    assert "Wound: Bandit 1" in visit(table.dm, evening.url()).text
    assert "Your turn" not in result.send(evening.url("end_turn", "Lira")).text
    again = visit(table.player, evening.url("move", "Lira", "attack")).send()
    assert "It is not Lira's turn." in again.text


def test_typed_dice_need_the_dms_leave_and_wounds_are_the_dms_to_enter(table, evening):
    with pytest.raises(Refusal, match="physical dice"):
        evening.run(play.move, "Lira", key="attack", target=evening["Bandit 1"].id, faces=(30,))
    with pytest.raises(Refusal, match="Only a DM"):
        evening.do("Lira", "wound", by=table.player)


def test_the_dm_sees_the_odds_first(table, evening):
    text = visit(table.dm, evening.url("move", "Lira", "attack")).text
    assert "76.7% to hit 46.7% critical 3.3% to fumble" in text  # d30 + 10 against 17.


def test_a_wound_lands_in_the_ledger_and_is_taken_back_with_its_collapse(table, lira, evening):
    evening.do("Lira", "wound", 1, minus=6, days=12, name="Cut")
    assert str(lira.entries.latest("pk")) == "Cut: −6, and 12 days to heal"
    assert fresh(lira).sheet.fighting.ways[0].numbers["attack"].total == 4
    assert evening["Lira"].out == "Collapsed"
    page = visit(table.dm, evening.url()).send(evening.url("take_back"))
    assert fresh(lira).state == lira.state == ledger.replay(lira.entries.order_by("pk"))
    assert "Lira’s turn" in page.text
    assert "Cut" not in page.text


def test_a_step_is_not_taken_back_blindly_or_from_under_a_later_change(table, lira, evening):
    stale = visit(table.dm, evening.url())
    evening.do("Lira", "wound", minus=2)
    assert "Something else has happened" in stale.send(evening.url("take_back")).text
    [wound] = fresh(lira).state.conditions
    conditions.end(table.dm, uuid4(), character=lira, condition_id=wound)
    with pytest.raises(Refusal, match="A later change builds on this one"):
        evening.take_back()


def test_a_discipline_is_rolled_into_the_log_when_its_time_is_up(table, lira, evening):
    Campaign.objects.update(physical_dice=True)
    visit(table.player, evening.url("move", "Lira", "shield")).send()
    assert "nothing ready" in visit(table.player, evening.url("cast", "Lira")).text
    for _ in range(2):
        evening.run(play.end_turn, evening.encounter.fight.turn().name, seen=1)
    assert "Roll Shield" in visit(table.player, evening.url()).text
    page = visit(table.player, evening.url("cast", "Lira")).send(faces="20")
    assert (lira.rolls.get().attempt.what, lira.rolls.get().physical) == ("skill:shield", True)
    assert "Lira finishes casting" in page.text


def test_ending_the_round_rolls_what_is_due_and_every_step_can_be_taken_back(table, lira, evening):
    start = evening.encounter.data
    evening.do("Lira", "shield")
    evening.next_round(11, 10)
    assert (
        "+17 to defense against missiles (through round 2)"
        in visit(table.player, evening.url()).text
    )
    evening.next_round()
    assert fresh(lira).state == lira.state
    evening.take_back()
    assert "discipline:shield" in fresh(lira).state.conditions
    evening.take_back()
    evening.take_back()
    assert (evening.encounter.data, fresh(lira).state) == (start, lira.state)


def test_a_player_cannot_shrug_off_the_dms_effect_but_it_ends_with_the_fight(table, lira, evening):
    evening.do("Lira", "effect", name="Dazed", amount=-2, rounds=9)
    [dazed] = fresh(lira).state.conditions
    with pytest.raises(Refusal, match="Only a DM"):
        conditions.end(table.player, uuid4(), character=lira, condition_id=dazed)
    evening.do("Lira", "wound", minus=1, name="Cut")
    visit(table.dm, evening.url("end")).send()
    assert [condition.name for condition in fresh(lira).state.conditions.values()] == ["Cut"]
    assert "Lira is wounded Cut: −1" in visit(table.spectator, evening.url()).text
    with pytest.raises(Refusal, match="That fight is over"):
        evening.next_round()


def test_the_dm_corrects_a_foe(table, evening):
    edit = visit(table.dm, evening.url("edit", "Bandit 2"))
    assert "Chief’s turn" in edit.send(name="Chief", initiative=40).text
    correct = visit(table.dm, evening.url("move", "Chief", "correct"))
    assert "Defense 31 Pain 0/5 Exhaustion 7/11" in correct.send(defense=31, used=4).text


def test_one_fight_runs_at_a_time_and_one_that_never_began_is_discarded(table, lira, evening):
    second = Evening(table, lira, begin=False)
    with pytest.raises(Refusal, match="still under way"):
        second.next_round()
    second.run(services.end)
    assert Encounter.objects.get().pk == evening.pk


def test_a_long_account_is_read_20_rounds_at_a_time(table, evening):
    for _ in range(20):
        evening.next_round()
    evening.do("Lira", "guard")
    first = visit(table.player, evening.url("account")).text
    assert "The fight begins" in first
    assert "guards" not in first
    assert "Round 21 Lira guards" in visit(table.player, evening.url("account") + "?from=21").text


def test_a_turn_or_a_round_asked_for_twice_at_once_passes_once(table, evening, at_once):
    encounter, lira = evening.encounter, evening["Lira"].id
    end = partial(play.end_turn, encounter=encounter, who=lira, seen=1)
    at_once(lambda: end(table.dm, uuid4()), lambda: end(table.player, uuid4()))
    assert [c.name for c in evening.encounter.fight.order() if c.done] == ["Lira"]
    at_once(*[lambda: play.next_round(table.dm, uuid4(), encounter=encounter, seen=1)] * 2)
    assert evening.encounter.fight.round == 2


def test_a_form_sent_twice_attacks_once(table, evening):
    attack = visit(table.player, evening.url("move", "Lira", "attack"))
    assert attack.send().path == attack.send().path
    assert evening["Lira"].mark("spent") == 1


def test_queries_do_not_grow_with_the_fight(table, evening):
    def grow():
        name = f"Kel {Line.objects.count()}"
        evening.add(make_character(table.other, name, skills="Focus 4\nShield"), foe="Rat", count=3)
        evening.do(name, "shield")
        evening.next_round()
        return [queries(who, evening.url()) for who in (table.dm, table.player)]

    assert grow() == grow()


def test_home_tells_a_player_that_it_is_their_turn(table, evening):
    home = table.campaign.get_absolute_url()
    assert "Your turn · round 1" in visit(table.player, home).text
    assert "Under way · round 1" in visit(table.other, home).text
    elsewhere = campaign_url("rolls:log", table)
    assert "Your turn" in visit(table.player, elsewhere).html
    assert "Your turn" not in visit(table.other, elsewhere).html
    evening.run(play.end_turn, "Lira", seen=1)
    assert "Your turn" not in visit(table.player, home).text
