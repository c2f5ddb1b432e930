"""Initiative, and the stances and surprises that change it."""

from functools import partial

from rules.encounter.order import arrange
from rules.encounter.scene import Initiative
from rules.operations.inputs import Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation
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
    """The melee bonus from this side's leader: their Leadership level, or half for themselves."""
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


def _stance_inputs(fighter: WoeFighter) -> list[Input]:
    ways = {key: way for key, way in fighter.ways.items() if key != BOLT}
    asked = [
        way_question(fighter, "Fighting with", ways, fighter.way.key),
        Input("mounted", "On horseback", "switch", bool(fighter.mark("mounted"))),
    ]
    if level := fighter.figures.level_in("leadership"):
        label = f"Their side's acknowledged leader (+{level} to the others' melee Initiative)"
        asked.append(Input("leads", label, "switch", bool(fighter.mark("leads"))))
    return asked


def _take_stance(fighter: WoeFighter, context: Context) -> None:
    scene, leads = fighter.scene, context.answers.get("leads", False)
    for other in fighter.side if leads else ():
        scene.mark(other, leads=0)
    scene.change(fighter.who, way=context.answers["way"])
    scene.mark(fighter.who, mounted=int(context.answers["mounted"]), leads=int(leads))
    words = [WoeFighter(scene, fighter.who).way.name]
    words += ["on horseback"] if context.answers["mounted"] else []
    words += ["leading"] if leads else []
    scene.tell(f"{fighter.name} changes stance", fighter.who, figures=", ".join(words))


def stance(fighter: WoeFighter) -> FightOperation:
    return Operation(
        "stance",
        "Stance",
        partial(_take_stance, fighter),
        LazyInputs(partial(_stance_inputs, fighter)),
        intro="It sets Defense and Initiative, until an attack is made in another way.",
        button="Take it",
    )


def ambushed(fighter: WoeFighter) -> FightOperation:
    def effect(context: Context) -> None:
        scene, degree = fighter.scene, context.answers["degree"]
        for who in fighter.side if context.answers["everyone"] else [fighter.who]:
            scene.mark(who, ambushed=int(degree))
            told = AMBUSHES[degree].rpartition(": ")[2]
            scene.tell(f"{scene[who].name}: {told}", who, private=True)
        arrange(scene)

    return Operation(
        "ambushed",
        "Ambushed",
        effect,
        [
            Input.choice("degree", "It succeeded by", AMBUSHES),
            Input("everyone", "For everyone on their side", "switch", True),
        ],
        intro="What an Ambush roll-off does to its targets in the first round.",
        button="Spring it",
        dm_only=True,
    )
