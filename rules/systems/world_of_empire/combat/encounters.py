"""World of Empire's part in a fight."""

import re
from functools import cached_property

from rules.character.conditions import ALL_ROLLS
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.checks.rolls import Outcome
from rules.encounter.scene import Encounters, FighterSummary, Gauge, Initiative, RoundCount, Scene
from rules.expressions.dice import DM, Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import FightOperation
from rules.sheet.fighting import Fighting
from rules.systems.world_of_empire.combat import concentration, exhaustion, foes, initiative, pain
from rules.systems.world_of_empire.combat.attack import attack
from rules.systems.world_of_empire.combat.fighter import WoeFighter
from rules.systems.world_of_empire.fighting import ways

COUNTED = re.compile(r"(?P<count>\d+|this) (?P<unit>round|minute)s?")


class Combat(Encounters):
    effect_targets: dict[str, tuple[str, ...]] = {
        "Attack and Defense": ("stat:attack", "stat:defense"),
        "Attack": ("stat:attack",),
        "Defense": ("stat:defense",),
        "Initiative": ("stat:melee_initiative", "stat:missile_initiative"),
        "All rolls": (ALL_ROLLS,),
    }

    @cached_property
    def foe_inputs(self) -> list[Input]:
        return foes.inputs(self.game.figures(self.game.average()))

    def fighting(self, figures: Figures) -> Fighting:
        return ways.fighting(figures)

    def foe(self, answers: Answers) -> State:
        return foes.numbered(self.game.average(), answers)

    def initiative(self, scene: Scene, who: str) -> Initiative:
        return initiative.initiative(WoeFighter(scene, who))

    def standing(self, scene: Scene, who: str) -> FighterSummary:
        fighter = WoeFighter(scene, who)
        hurt, level, left = pain.pain(fighter), pain.pain_level(fighter), exhaustion.left(fighter)
        tired = left <= fighter.totals["recovery_threshold"]
        ambushed = (
            scene.round <= 1 and fighter.mark("ambushed") and not exhaustion.is_surprised(fighter)
        )
        evident = {
            exhaustion.hindrance(fighter): exhaustion.hindrance(fighter),
            "Ambushed": ambushed,
            "Mounted": fighter.mark("mounted"),
            "Leader": fighter.mark("leads"),
            "Wounded": any(c.heals_in is not None for c in fighter.state.conditions.values()),
        }
        spent = fighter.mark("spent")
        return FighterSummary(
            [
                Gauge("Attack", fighter.number("attack").total),
                Gauge("Defense", fighter.number("defense").total),
                Gauge("Pain", hurt, level, alarming=hurt >= level),
                Gauge("Exhaustion", left, fighter.totals["exhaustion"], alarming=tired),
            ],
            fighter.way.name,
            [f"{spent} of {exhaustion.most(fighter)} Exhaustion spent this round"] if spent else [],
            [name for name, applies in evident.items() if applies],
        )

    def moves(self, scene: Scene, who: str) -> list[FightOperation]:
        fighter, found = WoeFighter(scene, who), []
        if scene.round and not scene[who].out:
            found.append(attack(fighter))
            if not scene[who].casting:
                found += concentration.moves(fighter)
            found += (
                exhaustion.guard(fighter),
                exhaustion.recover(fighter),
                exhaustion.exert(fighter),
            )
        found.append(initiative.stance(fighter))
        if scene.round:
            found.append(pain.wound(fighter))
            if (collapse := pain.Collapse(fighter, pain.pain(fighter))).threatens:
                found.append(pain.collapse_check(collapse))
        if scene.round <= 1:
            found.append(initiative.ambushed(fighter))
        return [*found, foes.correct(fighter)]

    def move_for(self, what: str) -> str:
        return concentration.move_for(self.rulebook, what)

    def span(self, condition: Condition) -> RoundCount | None:
        if not (found := COUNTED.fullmatch(condition.lasts)):
            return None
        count = 1 if found["count"] == "this" else int(found["count"])
        if found["unit"] == "round":
            return RoundCount(count)
        return RoundCount(
            count * int(self.rulebook.settings["rounds_a_minute"].value), outlasts=True
        )

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        fighter = WoeFighter(scene, who)
        sides = fighter.setting("initiative_die")
        scene.mark(who, initiative_die=dice.roll(sides, DM) if sides else 0)
        if not scene[who].out:
            exhaustion.breathe(fighter, dice)

    def end_round(self, scene: Scene, who: str, dice: Dice) -> None:
        exhaustion.settle_round(WoeFighter(scene, who), dice)
        scene.mark(who, attacked=0, cast=0, shaken=0)

    def after_casting(self, scene: Scene, who: str, what: str, outcome: Outcome) -> None:
        concentration.aftermath(scene, who, what, outcome)
