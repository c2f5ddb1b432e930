"""One combatant: their body, what they fight with, and the blows that have yet to be entered."""

from rules.encounter.fighter import Fighter
from rules.encounter.scene import Scene
from rules.records import Record
from rules.systems.the_game.body.body import Body
from rules.values import Part, Value, value

INITIATIVE_DIE = 10
BLOW = "blow:"


class Habit(Record):
    """How they last attacked, which is how they are offered the next attack."""

    weapon: str = ""
    check: str = ""
    missile: bool = False


class TheGameFighter(Fighter):
    def __init__(self, scene: Scene, who: str) -> None:
        super().__init__(scene, who)
        self.body = Body(self.figures)

    def typed(self, key: str) -> str:
        """One of a quick foe's answers. A sheet has none."""
        numbers = self.combatant.numbers
        return numbers.choices[key].value if numbers else ""

    def save(self, summary: str) -> None:
        self.scene.write(self.who, self.body.state, summary)

    @property
    def habit(self) -> Habit:
        if way := self.combatant.way:
            return Habit.model_validate_json(way)
        return Habit(weapon=self.typed("weapon"), check="own" if self.typed("attack") else "")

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
        """The damage of each, oldest first."""
        marks = self.combatant.marks
        return [marks[f"{BLOW}{n}"] for n in range(sum(key.startswith(BLOW) for key in marks))]

    def set_blows(self, blows: list[int]) -> None:
        marks = self.combatant.marks
        others = {key: count for key, count in marks.items() if not key.startswith(BLOW)}
        self.scene.change(self.who, marks=others | {f"{BLOW}{n}": b for n, b in enumerate(blows)})
