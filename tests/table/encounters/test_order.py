import pytest

from rules.encounter import roster, turns
from rules.encounter.fight import Combatant
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from tests.table.encounters.support import FOE, Skirmish, fighter, house


def quick(initiative, **more):
    return {"melee_initiative": initiative, **more}


def test_a_tie_goes_to_the_higher_initiative_stat_and_then_by_lot():
    fight = Skirmish(begin=None, trained=fighter("Combat Position 2"), quick=fighter(agility=16))
    foe = fight.scene.rules.foe(FOE | quick(7))
    twins = [Combatant(id=who, name=who, numbers=foe) for who in ("unlucky", "lucky")]
    roster.join(fight.scene, twins, FixedDice(3, 900))
    fight.next_round()
    assert set(fight.scores.values()) == {7}
    assert fight.order == ["quick", "trained", "lucky", "unlucky"]


def test_a_house_rule_adds_a_die_each_round():
    fight = Skirmish(house(initiative_die=10), begin=[1, 9], a=quick(8), b=quick(5))
    assert (fight.order, fight.scores) == (["b", "a"], {"a": 9, "b": 14})
    fight.next_round(2, 2)
    assert fight.order == ["a", "b"]


def test_a_latecomer_acts_this_round_without_taking_the_turn_and_then_finds_their_place():
    fight = Skirmish(a=quick(9), b=quick(6), c=quick(3))
    fight.pass_to("b")
    fight.join("late", quick(20))
    assert (fight.order, fight.scene.fight.turn().id) == (["a", "b", "late", "c"], "b")
    fight.next_round()
    assert fight.order == ["late", "a", "b", "c"]


def test_a_changed_initiative_neither_costs_a_turn_nor_gives_a_second():
    fight = Skirmish(a=quick(9), b=quick(6), c=quick(3))
    fight.pass_to("b")
    roster.revise(fight.scene, "a", name="A", side="foes", initiative=-5)
    roster.revise(fight.scene, "c", name="C", side="foes", initiative=50)
    acted = []
    while turn := fight.scene.fight.turn():
        acted.append(turn.id)
        turns.end_turn(fight.scene, turn.id)
    fight.next_round()
    assert (acted, fight.order) == (["c", "b"], ["c", "b", "a"])


def test_a_leader_adds_their_level_to_their_sides_melee_initiative_and_half_to_their_own():
    archer = fighter("Archery 1")
    fight = Skirmish(chief=fighter("Leadership 5"), oren=fighter(), archer=archer, rat=quick(6))
    fight.do("archer", "stance", way="bow")
    fight.do("chief", "stance", leads=True)
    assert fight.scores == {"chief": 8, "oren": 11, "archer": 6, "rat": 6}


@pytest.mark.parametrize(("degree", "score"), [("1", -4), ("2", -24)])
def test_an_ambush_costs_10_or_30_initiative_in_the_first_round(degree, score):
    fight = Skirmish(begin=None, kel=fighter(), oren=fighter(), rat=quick(0))
    fight.do("kel", "ambushed", degree=degree)
    fight.next_round()
    assert fight.scores == {"rat": 0, "kel": score, "oren": score}
    fight.next_round()
    assert fight.scores["kel"] == 6


def test_the_completely_surprised_can_spend_nothing_in_the_first_round():
    fight = Skirmish(kel=fighter(), rat={})
    fight.do("kel", "ambushed", degree="3")
    with pytest.raises(Refusal, match="surprised"):
        fight.attack("kel", "rat", 20)
    fight.next_round()
    assert fight.attack("kel", "rat", 20).verdict == "Hit"


def test_players_need_not_wait_for_someone_hidden_who_keeps_their_turn():
    fight = Skirmish(spy=quick(20, hidden=True), kel=fighter())
    turns.end_turn(fight.scene, "kel")
    assert fight.scene.fight.turn(with_hidden=False) is None
    assert fight.scene.fight.turn().id == "spy"


def bandits(fight, *ids, hidden=False):
    foe = Combatant(
        id="", name="", kind="Bandit", numbers=fight.scene.rules.foe(FOE), hidden=hidden
    )
    roster.join(fight.scene, [foe.but(id=who) for who in ids], RandomDice(1))


def names(fight):
    return {c.id: c.name for c in fight.scene.fight.order(with_hidden=False)}


def test_foes_are_numbered_in_the_order_in_which_players_meet_them():
    fight = Skirmish(kel=fighter())
    bandits(fight, "a", "b", "c", hidden=True)
    roster.set_hidden(fight.scene, "c", hidden=False)
    bandits(fight, "d", "e")
    roster.set_hidden(fight.scene, "d", hidden=True)
    roster.set_hidden(fight.scene, "a", hidden=False)
    assert names(fight) == {"kel": "Kel", "c": "Bandit", "e": "Bandit 3", "a": "Bandit 4"}
    roster.set_hidden(fight.scene, "d", hidden=False)
    assert names(fight)["d"] == "Bandit 2"


def test_hiding_or_removing_a_foe_before_the_fight_leaves_no_gap():
    fight = Skirmish(begin=None)
    bandits(fight, "a", "b", "c", "d")
    roster.set_hidden(fight.scene, "a", hidden=True)
    roster.leave(fight.scene, "c")
    assert names(fight) == {"b": "Bandit 1", "d": "Bandit 2"}
