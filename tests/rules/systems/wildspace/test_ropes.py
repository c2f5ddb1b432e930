"""Climbing, and fighting while at it: from the sheet, and in an encounter."""

import pytest

from rules.character.conditions import condition_lines
from rules.checks.rolls import Actor
from rules.encounter import turns
from rules.encounter.fight import Combatant, Fight
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from tests.rules.systems.percentile.test_fights import make
from tests.rules.systems.wildspace.support import GAME, check, done, lines, roll, ruled, someone

PELL = someone("Spacemanship, Style Analysis, Unarmed Combat 50, Dodge 60", name="Pell")
ALOFT = done(PELL, "go-aloft", place="rigging")
OFF_BALANCE = roll(ALOFT, "aloft:keep", 66)[1]


@pytest.mark.parametrize(
    ("skills", "chances"),
    [
        ("", ["40%", "40%"]),
        ("Spacemanship", ["65%", "40%"]),
        ("Spacemanship, Climb 50", ["65%", "50%"]),
        ("Climb 70", ["70%", "70%"]),
    ],
)
def test_spacemanship_climbs_only_rigging(skills, chances):
    who = someone(skills)
    assert [written for _, written in lines(who, "climbing")] == chances
    rolled = (check(who, what).odds().success for what in ("aloft:rigging", "aloft:elsewhere"))
    assert [f"{chance * 100}%" for chance in rolled] == chances


@pytest.mark.parametrize(
    ("who", "answers", "points"),
    [
        (PELL, {}, 0),
        (ALOFT, {}, -2),
        (ALOFT, {"height": "above"}, -1),
        (ALOFT, {"height": "below"}, -4),
        (PELL, {"rear": True}, 2),
        (ALOFT, {"height": "above", "rear": True, "off_balance": True}, 3),
    ],
)
def test_the_modifiers_stack(who, answers, points):
    assert check(who, "unarmed_combat", **answers).rating.total == 50 + 5 * points


def test_unstacked_only_the_best_and_the_worst_count():
    game = ruled(climbing_modifiers_stack=False, percent_per_point=1)
    assert check(ALOFT, "unarmed_combat", game=game, height="below").rating.total == 48
    assert check(PELL, "unarmed_combat", game=game, height="above", rear=True).rating.total == 52


def test_a_climber_has_no_defence_and_is_easier_still_off_balance():
    chances = [check(PELL, "unarmed_combat", who).odds().success for who in (ALOFT, OFF_BALANCE)]
    assert [chance * 100 for chance in chances] == [50, 60]
    assert check(PELL, "unarmed_combat", ALOFT, ruled(climbers_defend=True)).odds().success < 0.5


def test_balance_is_kept_lost_and_regained_or_ends_in_a_fall():
    assert roll(ALOFT, "aloft:keep", 65)[1] == ALOFT
    with pytest.raises(Refusal, match="off balance"):
        check(OFF_BALANCE, "unarmed_combat")
    assert roll(OFF_BALANCE, "aloft:regain", 65)[1] == ALOFT
    assert roll(OFF_BALANCE, "aloft:regain", 66)[1] == done(OFF_BALANCE, "let-go") == PELL
    with pytest.raises(Refusal, match="no such check"):
        check(PELL, "aloft:regain")


def test_a_player_cannot_strike_off_climbing_or_lost_balance():
    held = condition_lines(GAME.rulebook, OFF_BALANCE.state)
    may_end = {line.condition.name: line.player_may_end for line in held}
    assert may_end == {"In the rigging": False, "Off balance": False}


def fight(pell: Actor):
    orc = GAME.encounters.foe({"attack": 45, "dodge": 25, "shield": 0, "agility": 40})
    combatants = (
        Combatant(id="pell", name="Pell"),
        Combatant(id="orc", name="Orc", side="foes", numbers=orc),
    )
    scene = Scene(GAME.encounters, Fight(combatants=combatants), {"pell": pell.state})
    turns.next_round(scene, FixedDice(5, 5))
    return scene


def own_moves(scene):
    return [key for key, move in turns.moves(scene, "pell").items() if not move.dm_only]


def test_a_climber_who_is_struck_loses_balance_and_then_a_round():
    scene = fight(ALOFT)
    assert make(scene, "orc", "attack", 36, target="pell", height="below").verdict == "Miss"
    make(scene, "orc", "attack", 35, target="pell", height="below")
    assert own_moves(scene) == ["keep-balance"]
    assert make(scene, "pell", "keep-balance", 66).verdict == "Off balance"
    assert own_moves(scene) == []
    assert make(scene, "orc", "attack", 55, target="pell").verdict == "Hit"
    turns.next_round(scene, RandomDice(1))
    assert own_moves(scene) == ["regain-balance", "let-go"]
    assert make(scene, "pell", "regain-balance", 65).verdict == "Steady again"
    assert (scene["pell"].done, scene.state("pell")) == (True, ALOFT.state)


def test_a_round_without_regaining_balance_ends_in_a_fall():
    scene = fight(ALOFT)
    make(scene, "pell", "keep-balance", 66)
    turns.next_round(scene, RandomDice(1))
    assert scene.state("pell") == OFF_BALANCE.state
    turns.next_round(scene, RandomDice(1))
    assert scene.state("pell") == PELL.state


def test_to_climb_during_a_fight_takes_a_check():
    scene = fight(PELL)
    make(scene, "orc", "go-aloft", place="elsewhere")
    assert scene.rules.standing(scene, "orc").evident == ["Must keep balance"]
    assert make(scene, "orc", "keep-balance", 40).verdict == "Holds on"
    assert scene.rules.standing(scene, "orc").evident == ["Climbing"]


def test_a_style_is_studied_once_after_a_round_and_counts_from_then_on():
    scene = fight(someone("Style Analysis, Unarmed Combat 50", observation=15))
    with pytest.raises(Refusal, match="whole round"):
        make(scene, "pell", "study", target="orc")
    turns.next_round(scene, FixedDice(5, 5))
    before = scene["pell"].initiative
    make(scene, "pell", "study", 20, target="orc")
    with pytest.raises(Refusal, match="in this fight"):
        make(scene, "pell", "study", target="orc")
    hit = make(scene, "pell", "attack", 60, target="orc", unaware=True)
    assert (hit.verdict, hit.throws[0].under.total) == ("Hit", 60)
    turns.next_round(scene, FixedDice(5, 5))
    assert scene["pell"].initiative == before + 2
