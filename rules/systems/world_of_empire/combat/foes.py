"""A quick foe's few numbers, and putting a combatant's numbers right."""

from dataclasses import replace

from rules.character.figures import Figures
from rules.character.state import Chosen, Rated, State
from rules.encounter.protocol import Move
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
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


class Correct(Move):
    key, label, verb, when = "correct", "Correct the numbers", "Save", "dm"

    def _typed(self, state: State) -> list[Input]:
        typed = {key: state.ratings[f"stat:{key}"].rating for key in STATS}
        was = typed | {FOE_DAMAGE: state.choices[FOE_DAMAGE].value}
        return [replace(q, default=was[q.key]) for q in self.scene.rules.foe_inputs]

    def inputs(self) -> list[Input]:
        fighter, numbers = WoeFighter(self.scene, self.who), self.actor.numbers
        return [
            *(self._typed(numbers) if numbers else []),
            Input(
                "used", "Exhaustion spent before this round", "number", fighter.mark("used"), low=0
            ),
            Input(
                "spent",
                "Exhaustion spent in this round",
                "number",
                fighter.mark("spent"),
                low=0,
                high=9,
            ),
            Input(
                "recovering", "Recovering this round", "switch", bool(fighter.mark("recovering"))
            ),
        ]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, who = self.scene, self.who
        if numbers := self.actor.numbers:
            scene.change(who, numbers=numbered(numbers, answers))
        scene.mark(who, **{key: int(answers[key]) for key in ("used", "spent", "recovering")})
        left = f"{exhaustion.left(WoeFighter(scene, who))} Exhaustion left".replace("-", "−")
        scene.tell(f"{self.actor.name}: corrected by the DM", who, figures=left, private=True)
