"""The supplement's part in a fight."""

from collections.abc import Iterator
from dataclasses import replace

from rules.encounter.scene import FighterSummary, Scene
from rules.expressions.dice import Dice
from rules.names import plain
from rules.operations.operation import FightOperation
from rules.systems.percentile.combat.encounters import PercentileEncounters
from rules.systems.percentile.combat.fighter import PercentileFighter
from rules.systems.wildspace import aloft, climbing, moves
from rules.systems.wildspace.weaknesses import Studied, weaknesses
from rules.values import signed

IN_A_FIGHT = {
    climbing.KEEP.what: moves.KEEP_BALANCE,
    climbing.REGAIN.what: moves.REGAIN_BALANCE,
    "skill:style_analysis": moves.STUDY,
}


def _studied_opponents(scene: Scene, who: str) -> list[Studied]:
    """Someone hidden is left out: a bonus against them would give them away."""
    known, side = weaknesses(scene.state(who), scene.today), scene[who].side
    others = (c for c in scene.fight.order(with_hidden=False) if c.side != side and not c.out)
    return [known[plain(c.name)] for c in others if plain(c.name) in known]


class WildspaceEncounters(PercentileEncounters):
    attack_class = moves.WildspaceAttack

    def score(self, scene: Scene, who: str) -> int:
        book = self.game.rulebook
        bonuses = (p.amount for each in _studied_opponents(scene, who) for p in each.lasting(book))
        return super().score(scene, who) + max(bonuses, default=0)

    def standing(self, scene: Scene, who: str) -> FighterSummary:
        usual, state, book = super().standing(scene, who), scene.state(who), self.game.rulebook
        notes = [
            f"{signed(each.to_hit(book).total)} to hit {each.name}"
            + "".join(f", {signed(p.amount)} damage and initiative" for p in each.lasting(book))
            for each in _studied_opponents(scene, who)
        ]
        evident = list(usual.evident)
        if aloft.is_off_balance(state):
            evident.append("Off balance")
        elif aloft.place_of(state):
            evident.append("Must keep balance" if scene[who].mark(moves.STRUCK) else "Climbing")
        return replace(usual, notes=[*usual.notes, *notes], evident=evident)

    def moves(self, scene: Scene, who: str) -> list[FightOperation]:
        usual, state, combatant = super().moves(scene, who), scene.state(who), scene[who]
        if combatant.out:
            return usual
        fighter = PercentileFighter(scene, who)
        for_the_dm = [move for move in usual if move.dm_only]
        if aloft.is_off_balance(state):
            is_due = scene.round > combatant.mark(moves.LOST_IN)
            ways_on = [moves.regain_balance(fighter), moves.let_go(fighter)]
            return [*(ways_on if is_due else ()), *for_the_dm]
        if aloft.place_of(state) and combatant.mark(moves.STRUCK):
            return [moves.hold_on(fighter), *for_the_dm]
        return [*usual, *self._own_moves(fighter)]

    def move_for(self, what: str) -> str:
        return IN_A_FIGHT.get(what, "")

    def _own_moves(self, fighter: PercentileFighter) -> Iterator[FightOperation]:
        scene, state = fighter.scene, fighter.state
        if scene.round and fighter.figures.level_in("style_analysis") is not None:
            yield moves.study(fighter)
        if not aloft.place_of(state):
            yield moves.go_aloft(fighter)
            return
        if scene.round:
            yield moves.hold_on(fighter)
        yield moves.climb_down(fighter)

    def end_round(self, scene: Scene, who: str, dice: Dice) -> None:
        """A climber who has not regained their balance in the round allowed for it falls."""
        super().end_round(scene, who, dice)
        lost_in = scene[who].mark(moves.LOST_IN) or scene.round
        if not aloft.is_off_balance(scene.state(who)):
            lost_in = 0
        elif lost_in < scene.round:
            scene.write(who, aloft.grounded(scene.state(who)), "Fell")
            scene.tell(f"{scene[who].name} has not regained balance, and falls", who)
            lost_in = 0
        scene.mark(who, **{moves.LOST_IN: lost_in})

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        super().begin_round(scene, who, dice)
        if not scene[who].hidden:
            scene.mark(who, **{moves.SEEN: scene[who].mark(moves.SEEN) + 1})
