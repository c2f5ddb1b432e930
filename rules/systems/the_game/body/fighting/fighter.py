"""One combatant: their body or a quick foe's numbers, their weapon, and blows yet to be entered."""

from rules.character.state import Chosen, Rated, State
from rules.encounter.fighter import Fighter
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input
from rules.records import Record
from rules.sheet.gear import checked
from rules.systems.the_game.body.body import Body
from rules.values import Part, Value, value

INITIATIVE_DIE = 10
BLOW = "blow:"
WEAPON = Input("weapon", "Weapon damage", "line", help="Such as d8 or 2d6+1. Empty is unarmed.")
SPEED = Input("speed", "Action speed", "number", 0, "Added to initiative", low=-99, high=99)
ATTACK = Input("attack", "Attack check", "number", 10, "0, if you decide what hits", low=0, high=99)
STATS = (
    Input("stamina", "Stamina", "number", 20, low=1),
    Input("critical_hit_points", "Critical", "number", 10, low=1),
    Input("fitness_bonus", "FI Bonus", "number", 0, low=-99, high=99),
    Input("dexterity_bonus", "DX Bonus", "number", 0, low=-99, high=99),
)
FOE_INPUTS = [*STATS, ATTACK, SPEED, WEAPON]


class LastAttack(Record):
    """How they last attacked, which is how they are offered the next attack."""

    weapon: str = ""
    check: str = ""
    missile: bool = False


class TheGameFighter(Fighter):
    def __init__(self, scene: Scene, who: str) -> None:
        super().__init__(scene, who)
        self.body = Body(self.figures)

    def typed(self, key: str) -> str:
        """An answer that the DM typed for a quick foe, or "" for a character with a sheet."""
        numbers = self.combatant.numbers
        return numbers.choices[key].value if numbers else ""

    def save(self, summary: str) -> None:
        self.scene.write(self.who, self.body.state, summary)

    @property
    def habit(self) -> LastAttack:
        if way := self.combatant.way:
            return LastAttack.model_validate_json(way)
        return LastAttack(weapon=self.typed("weapon"), check="own" if self.typed("attack") else "")

    @property
    def speed(self) -> int:
        return self.mark("speed") if self.mark("declared") else int(self.typed("speed") or 0)

    @property
    def initiative(self) -> Value:
        totals = self.figures.totals
        rolled = value(f"d{INITIATIVE_DIE}", self.mark("initiative_die"))
        reaction = rolled.plus(Part("DX Bonus", -totals["dexterity_bonus"]))
        return reaction.plus(
            Part("Up to the minimum", max(0, 1 - reaction.total)),
            Part("Speed", self.speed),
            Part("Encumbrance", -totals["encumbrance"]),
        )

    @property
    def is_surprised(self) -> bool:
        return self.mark("surprised_through") >= max(1, self.scene.round)

    @property
    def blows(self) -> list[int]:
        """The damage of each blow that the DM has yet to enter, oldest first."""
        marks = self.combatant.marks
        return [marks[f"{BLOW}{n}"] for n in range(sum(key.startswith(BLOW) for key in marks))]

    def set_blows(self, blows: list[int]) -> None:
        marks = self.combatant.marks
        others = {key: count for key, count in marks.items() if not key.startswith(BLOW)}
        self.scene.change(self.who, marks=others | {f"{BLOW}{n}": b for n, b in enumerate(blows)})


def weapon_in(answers: Answers) -> str:
    try:
        return str(checked(WEAPON, answers[WEAPON.key]))
    except Refusal as refusal:
        raise Refusal(refusal.message, field=WEAPON.key) from None


def numbered(average: State, answers: Answers) -> State:
    ratings = {f"stat:{q.key}": Rated(name=q.label, rating=answers[q.key]) for q in STATS}
    typed = (
        (WEAPON, weapon_in(answers)),
        (SPEED, str(answers[SPEED.key])),
        (ATTACK, str(answers[ATTACK.key] or "")),
    )
    choices = {q.key: Chosen(name=q.label, value=text, label=text) for q, text in typed}
    return average.but(ratings=ratings, choices=choices)
