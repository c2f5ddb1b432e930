"""World of Empire's part in a fight, and a quick foe's few numbers."""

import re
from dataclasses import replace
from functools import cached_property, partial

from rules.character.conditions import ALL_ROLLS
from rules.character.figures import Figures
from rules.character.state import Chosen, Condition, Rated, State
from rules.checks.rolls import Outcome
from rules.encounter.scene import Encounters, FighterSummary, Gauge, Initiative, RoundCount, Scene
from rules.errors import Refusal
from rules.expressions.dice import DM, Dice
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation
from rules.sheet.fighting import Fighting
from rules.sheet.gear import checked
from rules.systems.world_of_empire import gear
from rules.systems.world_of_empire.combat import concentration, exhaustion, initiative, pain
from rules.systems.world_of_empire.combat.attack import attack
from rules.systems.world_of_empire.combat.fighter import FOE_DAMAGE, WoeFighter
from rules.systems.world_of_empire.fighting import ways

STATS = {
    "attack": "Attack",
    "defense": "Defense",
    "melee_initiative": "Initiative",
    "pain_level": "Pain Level",
    "exhaustion": "Exhaustion",
}
MARKS = ("used", "spent", "recovering")
POSITIVE = ("pain_level", "exhaustion")
COUNTED = re.compile(r"(?P<count>\d+|this) (?P<unit>round|minute)s?")


def inputs(average: Figures) -> list[Input]:
    numbers = (
        Input(
            key, label, "number", average.totals[key], low=1 if key in POSITIVE else -99, high=999
        )
        for key, label in STATS.items()
    )
    return [*numbers, gear.DAMAGE]


def numbered(state: State, answers: Answers) -> State:
    try:
        damage = str(checked(gear.DAMAGE, answers[FOE_DAMAGE]))
    except Refusal as refusal:
        raise Refusal(refusal.message, field=FOE_DAMAGE) from None
    ratings = {f"stat:{key}": Rated(name=name, rating=answers[key]) for key, name in STATS.items()}
    dice = Chosen(name=gear.DAMAGE.label, value=damage, label=damage)
    return state.but(ratings=ratings, choices={FOE_DAMAGE: dice})


def _typed(fighter: WoeFighter, state: State) -> list[Input]:
    typed = {key: state.ratings[f"stat:{key}"].rating for key in STATS}
    was = typed | {FOE_DAMAGE: state.choices[FOE_DAMAGE].value}
    return [replace(q, default=was[q.key]) for q in fighter.scene.rules.foe_inputs]


def _corrections(fighter: WoeFighter) -> list[Input]:
    numbers = fighter.combatant.numbers
    used, spent, recovering = map(fighter.mark, MARKS)
    return [
        *(_typed(fighter, numbers) if numbers else []),
        Input("used", "Exhaustion spent before this round", "number", used, low=0),
        Input("spent", "Exhaustion spent in this round", "number", spent, low=0, high=9),
        Input("recovering", "Recovering this round", "switch", bool(recovering)),
    ]


def _correct(fighter: WoeFighter, context: Context) -> None:
    scene, who = fighter.scene, fighter.who
    if numbers := fighter.combatant.numbers:
        scene.change(who, numbers=numbered(numbers, context.answers))
    scene.mark(who, **{key: int(context.answers[key]) for key in MARKS})
    left = f"{exhaustion.left(WoeFighter(scene, who))} Exhaustion left".replace("-", "−")
    scene.tell(f"{fighter.name}: corrected by the DM", who, figures=left, private=True)


def correct(fighter: WoeFighter) -> FightOperation:
    inputs = LazyInputs(partial(_corrections, fighter))
    return Operation(
        "correct", "Correct the numbers", partial(_correct, fighter), inputs, dm_only=True
    )


class WoeEncounters(Encounters):
    effect_targets: dict[str, tuple[str, ...]] = {
        "Attack and Defense": ("stat:attack", "stat:defense"),
        "Attack": ("stat:attack",),
        "Defense": ("stat:defense",),
        "Initiative": ("stat:melee_initiative", "stat:missile_initiative"),
        "All rolls": (ALL_ROLLS,),
    }

    @cached_property
    def foe_inputs(self) -> list[Input]:
        return inputs(self.game.figures(self.game.average()))

    def fighting(self, figures: Figures) -> Fighting:
        return ways.fighting(figures)

    def foe(self, answers: Answers) -> State:
        return numbered(self.game.average(), answers)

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
        return [*found, correct(fighter)]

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
