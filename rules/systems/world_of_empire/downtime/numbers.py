"""The numbers that a day reads, worked out once for as long as they hold."""

from dataclasses import dataclass
from functools import cached_property

from rules.catalogue.held import HeldTrait
from rules.catalogue.rulebook import Rulebook
from rules.character.belongings import Levy
from rules.character.effects import amount_at
from rules.character.figures import Figures
from rules.character.state import State
from rules.downtime.plans import PLACES, Place
from rules.errors import Refusal
from rules.expressions import formulas
from rules.expressions.dice import Dice
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.downtime.habits import held
from rules.systems.world_of_empire.figures import WoeFigures
from rules.systems.world_of_empire.rolloffs import Roller
from rules.systems.world_of_empire.tithe import levies
from rules.values import Part, Value, signed, unsigned


class LearningRoll:
    def __init__(self, figures: Figures) -> None:
        book, totals = figures.rulebook, figures.totals
        self._figures, self._base = figures, book.settings["learning_base"]
        self.base = formulas.evaluate(str(self._base.value), totals)
        """The target for one hour of study alone, and also for the save against losing points."""
        self.sides = book.number("learning_die")
        self.per_hour = book.number("learning_per_hour")
        self.per_lead = book.number("learning_per_lead")
        self.doubles_on = book.number("learning_doubles_on") + totals["double_point_range"]
        self.slips_on = self.sides - totals["skill_loss_range"]
        self.forgotten_die = book.number("forgotten_die")

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def points(self, face: int, target: int) -> int:
        if face == self.sides:
            return 0
        return 2 if face <= self.doubles_on else int(face <= target)

    def explained(self, hours: int, trainer: str, lead: int) -> Value:
        settings = self._figures.rulebook.settings
        more = Part("Hours after the first", max(0, hours - 1) * self.per_hour)
        taught = Part(f"Trained by {trainer}", lead * self.per_lead)
        return self._figures.worked_out(str(self._base.value), self._base.rule()).plus(
            more.under(settings["learning_per_hour"].rule()),
            taught.under(settings["learning_per_lead"].rule()),
        )


@dataclass(frozen=True, slots=True)
class DailyResult:
    made: bool
    margin: int
    natural: int
    told: str


@dataclass(frozen=True, slots=True)
class DailyRoll:
    """A roll-off with no card to show: only its result and a line of words."""

    rating: int
    luck: int
    difficulty: int
    needed: int

    def roll(self, dice: Dice, minus: int, harder: int = 0) -> DailyResult:
        face, twice = dice.roll(20), ""
        if self.luck:
            other = dice.roll(20)
            twice = f" (of {face} and {other})"
            face = max(face, other) if self.luck > 0 else min(face, other)
        rating, difficulty, against = self.rating - minus, self.difficulty + harder, dice.roll(20)
        margin = face + rating - against - difficulty
        made = margin >= self.needed
        verdict = f"{'made' if made else 'failed'} by {unsigned(abs(margin))}"
        told = f"{face}{twice} {signed(rating)} against {against} {signed(difficulty)}, {verdict}"
        return DailyResult(made, margin, face, told)


class Numbers:
    def __init__(self, rulebook: Rulebook, state: State, place: Place) -> None:
        self.figures = figures = WoeFigures(rulebook, state)
        totals = figures.totals
        self.learning = LearningRoll(figures)
        self.pain_level = max(1, totals["pain_level"])
        self.needed = 0 if rulebook.settings["ties_succeed"].value else 1
        usual = Value((rulebook.part(PLACES[place], f"free_hours_{place}"),))
        self.free_hours: Value = usual.plus(*figures.stats["free_hours"].parts)
        self.addictions = held(state, "addiction")
        self.traits = {trait.key: trait for trait in state.traits.values()}
        self._roll_offs: dict[tuple[str, str, str], DailyRoll] = {}

    def roll_off(self, trait: HeldTrait, key: str) -> DailyRoll:
        """One of an attribute's checks, as its button on the sheet would roll it."""
        id_ = (trait.key, trait.subject, key)
        if id_ not in self._roll_offs:
            figures = self.figures
            [rule] = (c for c in figures.rulebook.traits[trait.key].checks if c.key == key)
            [stat] = formulas.names(rule.rating)
            use = "" if stat == rule.rating else rollers.HALF
            roller = rollers.rollable(figures, f"stat:{stat}").roller("", rule.situations, use)
            luck = rollers.luck(figures, f"stat:{stat}", f"trait:{trait.key}")
            difficulty = amount_at(rule.difficulty or 0, trait.level)
            self._roll_offs[id_] = DailyRoll(roller.rating.total, luck, difficulty, self.needed)
        return self._roll_offs[id_]

    @cached_property
    def levies(self) -> list[Levy]:
        return levies(self.figures.rulebook, self.figures.state)

    @cached_property
    def hunter(self) -> Roller | None:
        try:
            return rollers.rollable(self.figures, "skill:hunting").roller("")
        except Refusal:
            return None
