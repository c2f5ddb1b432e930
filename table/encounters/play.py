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
from table.checks.roll_mode import RollMode, require_dice_allowed, usual_audience
from table.encounters.access import ENCOUNTER, own_combatant
from table.encounters.loading import LoadedEncounter, one_step
from table.encounters.models import Encounter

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
    require_dice_allowed(act.campaign, faces)
    with one_step(act, encounter) as loaded:
        actor = own_combatant(act.member, loaded, who)
        if not (chosen := turns.moves(loaded.scene, who).get(key)):
            raise Refusal(NOT_NOW)
        if chosen.dm_only:
            DMS.require(act.member)
        turns.make(
            loaded.scene,
            who,
            chosen,
            answers or {},
            dice or RandomDice(),
            target=target,
            faces=faces,
            by_dm=act.member.is_dm,
        )
        loaded.summary, loaded.physical = f"{actor.name}: {chosen.label}", bool(faces)


def _cast(
    act: Action, loaded: LoadedEncounter, who: str, dice: Dice | None, faces: tuple[int, ...] = ()
) -> None:
    """Roll a casting. It is stored as an ordinary `Roll`, which updates the sheet itself."""
    begun, character = loaded.scene[who].casting, loaded.characters[who]
    assert begun
    loaded.write_sheets(act)
    mode = RollMode(usual_audience(character), faces)
    character = ledger.current(act, character)
    roll = recording.record(act, character, begun.attempt, dice=dice, mode=mode)
    loaded.rolls.append(roll)
    loaded.admit(roll.character)
    casting.finish(loaded.scene, who, roll.outcome)


@action("encounter_cast", PLAYERS, encounter=ENCOUNTER)
def cast(
    act: Action,
    *,
    encounter: Encounter,
    who: str,
    faces: tuple[int, ...] = (),
    dice: Dice | None = None,
) -> None:
    with one_step(act, encounter) as loaded:
        caster = own_combatant(act.member, loaded, who)
        if not casting.is_due(loaded.scene.fight, caster):
            raise Refusal(f"{caster.name} has nothing ready to roll.")
        _cast(act, loaded, who, dice, faces)
        loaded.summary = f"{caster.name} finished casting"


def _end_turn(act: Action, loaded: LoadedEncounter, who: str, dice: Dice | None) -> None:
    """End a turn, rolling any casting that is due.

    If the sheet no longer allows the casting, it is dropped, so that it cannot block the fight.
    """
    if not casting.is_due(loaded.scene.fight, loaded.scene[who]):
        turns.end_turn(loaded.scene, who)
        return
    try:
        casting.check(loaded.scene, who)
    except Refusal:
        casting.interrupt(loaded.scene, who, "cannot go on")
    else:
        _cast(act, loaded, who, dice)
    loaded.scene.change(who, done=True)


def _check_round(loaded: LoadedEncounter, seen: int) -> None:
    if loaded.scene.round != seen:
        raise Refusal("The fight has moved on to another round since.")


@action("encounter_turn", PLAYERS, encounter=ENCOUNTER)
def end_turn(
    act: Action, *, encounter: Encounter, who: str, seen: int, dice: Dice | None = None
) -> None:
    """`seen` is the round that the member's page showed."""
    with one_step(act, encounter) as loaded:
        _check_round(loaded, seen)
        loaded.summary = f"Ended {own_combatant(act.member, loaded, who).name}'s turn"
        _end_turn(act, loaded, who, dice)


@action("encounter_round", DMS, encounter=ENCOUNTER)
def next_round(act: Action, *, encounter: Encounter, seen: int, dice: Dice | None = None) -> None:
    """Begin the fight, or its next round. Whoever has not acted passes."""
    with one_step(act, encounter) as loaded:
        _check_round(loaded, seen)
        while turn := loaded.scene.fight.turn():
            _end_turn(act, loaded, turn.id, dice)
        turns.next_round(loaded.scene, dice or RandomDice())
        loaded.summary = f"Began round {loaded.scene.round}"
