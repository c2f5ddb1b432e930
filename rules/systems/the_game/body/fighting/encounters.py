"""The Game's part in a fight."""

from rules.character.state import State
from rules.encounter.scene import Encounters, FighterSummary, Gauge, Initiative, Scene
from rules.expressions.dice import DM, Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import FightOperation
from rules.systems.the_game.body.fighting import blows, reflexes
from rules.systems.the_game.body.fighting.fighter import (
    FOE_INPUTS,
    INITIATIVE_DIE,
    TheGameFighter,
    numbered,
)
from rules.systems.the_game.body.penalties import roll_penalties
from rules.systems.the_game.body.vitals import Status
from rules.values import signed, unsigned


class TheGameEncounters(Encounters):
    @property
    def foe_inputs(self) -> list[Input]:
        return FOE_INPUTS

    def foe(self, answers: Answers) -> State:
        return numbered(self.game.average(), answers)

    def initiative(self, scene: Scene, who: str) -> Initiative:
        """The lowest acts first, and of two alike the more dexterous."""
        fighter, score = TheGameFighter(scene, who), scene[who].set_initiative
        if score is None:
            score = fighter.initiative.total if scene.round else 0
        return Initiative(score, (score, -fighter.figures.totals["dexterity_bonus"]))

    def standing(self, scene: Scene, who: str) -> FighterSummary:
        fighter = TheGameFighter(scene, who)
        body, notes = fighter.body, []
        if body.status == Status.COMATOSE:
            notes.append(f"Dies in {body.time_left} without treatment")
        elif scene.round and not scene[who].out and scene[who].set_initiative is None:
            die, *more = fighter.initiative.parts
            parts = [
                f"{die.amount} on the {die.label}",
                *(f"{p.label} {signed(p.amount)}" for p in more),
            ]
            notes.append(f"Initiative {unsigned(fighter.initiative.total)}: {', '.join(parts)}")
        notes += [f"{penalty.name}: {penalty.note}" for penalty in roll_penalties(fighter.figures)]
        evident = {
            "Surprised": fighter.is_surprised,
            "Wounded": body.critical < body.full_critical and not body.is_past_resting,
        }
        return FighterSummary(
            [
                Gauge("Stamina", body.stamina, body.full_stamina, alarming=not body.stamina),
                Gauge("Critical", body.critical, body.full_critical, alarming=body.critical <= 0),
            ],
            notes=notes,
            evident=[name for name, applies in evident.items() if applies],
        )

    def fallen(self, state: State) -> str:
        return Status.among(state.conditions).value

    def moves(self, scene: Scene, who: str) -> list[FightOperation]:
        fighter = TheGameFighter(scene, who)
        is_up = fighter.body.status == Status.AWAKE and not scene[who].out
        is_ready = is_up and scene.round > 0 and not fighter.is_surprised
        offered = {
            blows.attack: is_ready,
            reflexes.dodge: is_ready,
            reflexes.speed: is_up,
            blows.damage: scene.round > 0 and fighter.body.status != Status.DEAD,
            reflexes.surprise: is_up,
            blows.correct: True,
        }
        return [move(fighter) for move, applies in offered.items() if applies]

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        fighter = TheGameFighter(scene, who)
        if fighter.is_surprised:
            scene.change(who, done=True)
        scene.mark(who, initiative_die=dice.roll(INITIATIVE_DIE, DM))
        if not scene[who].out and fighter.body.get_up():
            fighter.save("A fight broke the complete rest")
