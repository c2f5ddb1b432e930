"""A quick foe's few numbers, and putting a combatant's numbers right."""

from dataclasses import replace
from functools import partial

from rules.character.figures import Figures
from rules.character.state import Chosen, Rated, State
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation
from rules.sheet.gear import checked
from rules.systems.world_of_empire import gear
from rules.systems.world_of_empire.combat import exhaustion
from rules.systems.world_of_empire.combat.fighter import FOE_DAMAGE, WoeFighter

STATS = {
    "attack": "Attack",
    "defense": "Defense",
    "melee_initiative": "Initiative",
    "pain_level": "Pain Level",
    "exhaustion": "Exhaustion",
}
MARKS = ("used", "spent", "recovering")
POSITIVE = ("pain_level", "exhaustion")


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
