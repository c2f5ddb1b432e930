"""From the first round to the last."""

from collections.abc import Sequence

from rules.encounter import effects
from rules.encounter.casting import BreakOff
from rules.encounter.order import arrange
from rules.encounter.protocol import Move
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions import physical
from rules.expressions.dice import Dice, TypedDice
from rules.operations.inputs import Answers, accepted

CHOOSE_A_TARGET = "Choose someone who is in the fight."


def settle(scene: Scene) -> None:
    """Catch up with the sheets, which change outside the fight too. Due around every step."""
    if scene.fight.over:
        return
    for who in scene.present if scene.round else ():
        effects.start_timers(scene, who)
    for who in scene.present:
        _fall_or_rise(scene, who)
    arrange(scene, keep_turn=True)


def _fall_or_rise(scene: Scene, who: str) -> None:
    was, fallen = scene[who], scene.rules.fallen(scene.state(who))
    if fallen != was.fallen:
        out = fallen if was.out in ("", was.fallen) else was.out
        scene.change(who, fallen=fallen, out=out, casting=None)


def moves(scene: Scene, who: str) -> dict[str, Move]:
    if scene.fight.over:
        return {}
    found = [BreakOff(scene, who)] if scene[who].casting else list[Move]()
    found += scene.rules.moves(scene, who)
    if scene.round:
        found.append(effects.Impose(scene, who))
        if scene.state(who).conditions:
            found.append(effects.Lift(scene, who))
    return {move.key: move for move in found}


def make(move: Move, given: Answers, target: str, dice: Dice, faces: Sequence[int] = ()) -> None:
    """`faces` are the actor's first dice, if they rolled them by hand."""
    if move.targeted and (target == move.who or target not in move.scene.present):
        raise Refusal(CHOOSE_A_TARGET, field="target")
    answers = accepted(move.inputs(), given)
    sides = move.prospect(answers, target).dice
    move.make(answers, target, TypedDice(physical.checked(faces, sides[: len(faces)]), dice))


def end_turn(scene: Scene, who: str) -> None:
    if not scene.fight.has_turn(scene[who]):
        raise Refusal(f"It is not {scene[who].name}'s turn.")
    scene.change(who, done=True)


def next_round(scene: Scene, dice: Dice) -> None:
    """Only a DM turns the round. If it turned by itself, a delay would betray someone hidden."""
    if not scene.present:
        raise Refusal("Add someone to the encounter first.")
    for who in scene.present if scene.round else ():
        scene.rules.end_round(scene, who, dice)
        effects.run_out(scene, who)
    scene.fight = scene.fight.but(round=scene.round + 1)
    if scene.round == 1:
        scene.tell("The fight begins")
    for who in scene.present:
        scene.change(who, done=False)
        scene.rules.begin_round(scene, who, dice)
    arrange(scene)


def finish(scene: Scene) -> None:
    for who in scene.present:
        effects.run_out(scene, who, leaving=True)
        scene.change(who, casting=None, timers={})
    scene.tell("The fight is over")
    scene.fight = scene.fight.but(over=True)
