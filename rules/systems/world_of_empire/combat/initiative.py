"""Initiative, and the stances and surprises that change it."""

from rules.encounter.order import arrange
from rules.encounter.protocol import Initiative, Move
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.world_of_empire.combat.attack import way_question
from rules.systems.world_of_empire.combat.body import BOLT, Body, is_missile

AMBUSHES = {
    "1": "Less than 10: −10 Initiative",
    "2": "10 to 19: −30 Initiative",
    "3": "20 or more: complete surprise",
    "0": "No ambush after all",
}
AMBUSHED = (0, -10, -30, -30)
"""Initiative in the first round, by the degree of the ambush."""


def _leadership(body: Body) -> int:
    """A leader's level, for melee; the leader has half of it."""
    side = body.scene[body.who].side
    for other in body.scene.fight.order():
        if other.mark("leads") and other.side == side and not other.out:
            level = Body(body.scene, other.id).figures.level_in("leadership") or 0
            return level // 2 if other.id == body.who else level
    return 0


def initiative(body: Body) -> Initiative:
    combatant, score = body.scene[body.who], body.scene[body.who].set_initiative
    casting = combatant.casting
    if score is None:
        throws = casting is not None and casting.attempt.what == f"skill:{BOLT}"
        score = body.totals["missile_initiative"] if throws else body.number("initiative").total
        score += body.mark("initiative_die")
        score += 0 if throws or is_missile(body.way) else _leadership(body)
        score += AMBUSHED[body.mark("ambushed")] if body.scene.round <= 1 else 0
    score -= (casting.delay or 0) if casting else 0
    yields = casting is not None and casting.delay is None
    return Initiative(score, (yields, -score, -body.totals["initiative"]))


class Stance(Move):
    key, label, verb, when = "stance", "Stance", "Take it", "any"
    summary = "It sets Defense and Initiative, until an attack is made in another way."

    def inputs(self) -> list[Input]:
        body = Body(self.scene, self.who)
        ways = {key: way for key, way in body.ways.items() if key != BOLT}
        asked = [
            way_question(body, "Fighting with", ways, body.way.key),
            Input("mounted", "On horseback", "switch", bool(body.mark("mounted"))),
        ]
        if level := body.figures.level_in("leadership"):
            label = f"Their side's acknowledged leader (+{level} to the others' melee Initiative)"
            asked.append(Input("leads", label, "switch", bool(body.mark("leads"))))
        return asked

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, leads = self.scene, answers.get("leads", False)
        for other in scene.fight.order():
            if leads and other.side == self.actor.side:
                scene.mark(other.id, leads=0)
        scene.change(self.who, way=answers["way"])
        scene.mark(self.who, mounted=int(answers["mounted"]), leads=int(leads))
        stance = [Body(scene, self.who).way.name]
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
