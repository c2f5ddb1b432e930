"""Initiative, and the stances and surprises that change it."""

from rules.encounter.order import arrange
from rules.encounter.protocol import Initiative, Move
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.world_of_empire.combat.attack import way_question
from rules.systems.world_of_empire.combat.fighter import BOLT, WoeFighter, is_missile

AMBUSHES = {
    "1": "Less than 10: −10 Initiative",
    "2": "10 to 19: −30 Initiative",
    "3": "20 or more: complete surprise",
    "0": "No ambush after all",
}
AMBUSHED = (0, -10, -30, -30)
"""Initiative in the first round, by the degree of the ambush."""


def _leadership(fighter: WoeFighter) -> int:
    """A leader's level, for melee; the leader has half of it."""
    side = fighter.scene[fighter.who].side
    for other in fighter.scene.fight.order():
        if other.mark("leads") and other.side == side and not other.out:
            level = WoeFighter(fighter.scene, other.id).figures.level_in("leadership") or 0
            return level // 2 if other.id == fighter.who else level
    return 0


def initiative(fighter: WoeFighter) -> Initiative:
    combatant, score = fighter.scene[fighter.who], fighter.scene[fighter.who].set_initiative
    casting = combatant.casting
    if score is None:
        throws = casting is not None and casting.attempt.what == f"skill:{BOLT}"
        score = (
            fighter.totals["missile_initiative"] if throws else fighter.number("initiative").total
        )
        score += fighter.mark("initiative_die")
        score += 0 if throws or is_missile(fighter.way) else _leadership(fighter)
        score += AMBUSHED[fighter.mark("ambushed")] if fighter.scene.round <= 1 else 0
    score -= (casting.delay or 0) if casting else 0
    yields = casting is not None and casting.delay is None
    return Initiative(score, (yields, -score, -fighter.totals["initiative"]))


class Stance(Move):
    key, label, verb, when = "stance", "Stance", "Take it", "any"
    summary = "It sets Defense and Initiative, until an attack is made in another way."

    def inputs(self) -> list[Input]:
        fighter = WoeFighter(self.scene, self.who)
        ways = {key: way for key, way in fighter.ways.items() if key != BOLT}
        asked = [
            way_question(fighter, "Fighting with", ways, fighter.way.key),
            Input("mounted", "On horseback", "switch", bool(fighter.mark("mounted"))),
        ]
        if level := fighter.figures.level_in("leadership"):
            label = f"Their side's acknowledged leader (+{level} to the others' melee Initiative)"
            asked.append(Input("leads", label, "switch", bool(fighter.mark("leads"))))
        return asked

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, leads = self.scene, answers.get("leads", False)
        for other in scene.fight.order():
            if leads and other.side == self.actor.side:
                scene.mark(other.id, leads=0)
        scene.change(self.who, way=answers["way"])
        scene.mark(self.who, mounted=int(answers["mounted"]), leads=int(leads))
        stance = [WoeFighter(scene, self.who).way.name]
        stance += ["on horseback"] * answers["mounted"] + ["leading"] * leads
        scene.tell(f"{self.actor.name} changes stance", self.who, figures=", ".join(stance))


class Ambushed(Move):
    key, label, verb, when = "ambushed", "Ambushed", "Spring it", "dm"
    summary = "What an Ambush roll-off does to its targets in the first round."

    def inputs(self) -> list[Input]:
        return [
            Input.choice("degree", "It succeeded by", AMBUSHES, "1"),
            Input("everyone", "For everyone on their side", "switch", True),
        ]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene = self.scene
        side = [other.id for other in scene.fight.order() if other.side == self.actor.side]
        for who in side if answers["everyone"] else [self.who]:
            scene.mark(who, ambushed=int(answers["degree"]))
            told = AMBUSHES[answers["degree"]].rpartition(": ")[2]
            scene.tell(f"{scene[who].name}: {told}", who, private=True)
        arrange(scene)
