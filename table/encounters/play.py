"""What is done in a round: moves, castings, and passing the turn on."""

from campaign.actions import action
from campaign.models import Action
from campaign.policies import DMS, PLAYERS
from characters import ledger
from rules.encounter import casting, turns
from rules.errors import Refusal
from rules.expressions.dice import Dice, RandomDice
from rules.operations.inputs import Answers
from table.checks import recording
from table.checks.manner import Manner
from table.encounters.access import ENCOUNTER, own_combatant
from table.encounters.models import Encounter
from table.encounters.stage import Stage, staged

NOT_NOW = "That cannot be done now."


@action("encounter_move", PLAYERS, encounter=ENCOUNTER)
def move(
    act: Action,
    *,
    encounter: Encounter,
    who: str,
    key: str,
    answers: Answers | None = None,
    target: str = "",
    faces: tuple[int, ...] = (),
    dice: Dice | None = None,
) -> None:
    if faces and not act.campaign.physical_dice:
        raise Refusal("The DM has not allowed physical dice.", field="faces")
    with staged(act, encounter) as stage:
        actor = own_combatant(act.member, stage, who)
        if not (chosen := turns.moves(stage.scene, who).get(key)):
            raise Refusal(NOT_NOW)
        if chosen.dm_only:
            DMS.require(act.member)
        turns.make(
            stage.scene,
            who,
            chosen,
            answers or {},
            dice or RandomDice(),
            target=target,
            faces=faces,
            by_dm=act.member.is_dm,
        )
        stage.summary, stage.physical = f"{actor.name}: {chosen.label}", bool(faces)


def _cast(
    act: Action, stage: Stage, who: str, dice: Dice | None, faces: tuple[int, ...] = ()
) -> None:
    """It is a roll like any other, which writes its own result onto the sheet."""
    begun, character = stage.scene[who].casting, stage.characters[who]
    assert begun
    stage.write_sheets(act)
    manner = Manner(recording.usual_audience(character), faces)
    character = ledger.current(act, character)
    roll = recording.record(act, character, begun.attempt, dice=dice, manner=manner)
    stage.rolls.append(roll)
    stage.admit(roll.character)
    casting.finish(stage.scene, who, roll.outcome)


@action("encounter_cast", PLAYERS, encounter=ENCOUNTER)
def cast(
    act: Action,
    *,
    encounter: Encounter,
    who: str,
    faces: tuple[int, ...] = (),
    dice: Dice | None = None,
) -> None:
    with staged(act, encounter) as stage:
        caster = own_combatant(act.member, stage, who)
        if not casting.is_due(stage.scene.fight, caster):
            raise Refusal(f"{caster.name} has nothing ready to roll.")
        _cast(act, stage, who, dice, faces)
        stage.summary = f"{caster.name} finished casting"


def _end_turn(act: Action, stage: Stage, who: str, dice: Dice | None) -> None:
    """A casting that the sheet no longer allows is lost, or it would hold up the whole table."""
    if not casting.is_due(stage.scene.fight, stage.scene[who]):
        turns.end_turn(stage.scene, who)
        return
    try:
        casting.check(stage.scene, who)
    except Refusal:
        casting.interrupt(stage.scene, who, "cannot go on")
    else:
        _cast(act, stage, who, dice)
    stage.scene.change(who, done=True)


def _check_round(stage: Stage, seen: int) -> None:
    if stage.scene.round != seen:
        raise Refusal("The fight has moved on to another round since.")


@action("encounter_turn", PLAYERS, encounter=ENCOUNTER)
def end_turn(
    act: Action, *, encounter: Encounter, who: str, seen: int, dice: Dice | None = None
) -> None:
    """`seen` is the round in which it was asked for."""
    with staged(act, encounter) as stage:
        _check_round(stage, seen)
        stage.summary = f"Ended {own_combatant(act.member, stage, who).name}'s turn"
        _end_turn(act, stage, who, dice)


@action("encounter_round", DMS, encounter=ENCOUNTER)
def next_round(act: Action, *, encounter: Encounter, seen: int, dice: Dice | None = None) -> None:
    """Begin the fight, or its next round. Whoever has not acted passes."""
    with staged(act, encounter) as stage:
        _check_round(stage, seen)
        while turn := stage.scene.fight.turn():
            _end_turn(act, stage, turn.id, dice)
        turns.next_round(stage.scene, dice or RandomDice())
        stage.summary = f"Began round {stage.scene.round}"
