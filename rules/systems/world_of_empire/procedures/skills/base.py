"""What the skills with rules of their own have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.catalogue.rulebook import SkillRef
from rules.catalogue.schema import Effect
from rules.character.figures import Figures
from rules.character.state import Condition
from rules.checks.rolls import Check, Contestant, Odds, Outcome
from rules.expressions.dice import Dice
from rules.operations.inputs import Input
from rules.systems.world_of_empire.procedures.base import Asked, RollOff, difficulty_question
from rules.systems.world_of_empire.rollers import SkillRoll
from rules.systems.world_of_empire.rolloffs import DECISIVE, Contender, Unopposed, margin_of
from rules.values import Value, percent, value


class SkillProcedure(RollOff):
    kind = "skill"
    """`skill` takes the place of the ordinary roll, and anything else stands beside it."""
    least_level = 0

    def __init__(self, figures: Figures, actor: Contestant, ref: SkillRef) -> None:
        super().__init__(figures, actor)
        self.ref = ref
        self.rolled = SkillRoll(figures, ref)
        self.level = figures.level(ref) or 0
        self.what, self.source = f"{self.kind}:{ref.id}", f"skill:{ref.id}"
        self.title = f"{ref.name}: {self.button.lower()}" if self.button else ref.name

    def setting(self, key: str) -> int:
        return int(self.figures.rulebook.settings[key].value)

    def ask_difficulty(self, advice: str = "") -> Input:
        return difficulty_question(self.figures.rulebook, advice)

    def roll_off(
        self, asked: Asked, difficulty: Value | None = None, roller: Contender | None = None
    ) -> Unopposed:
        """Unless told otherwise, the skill's own rating against the difficulty that was typed."""
        difficulty = difficulty or value("Difficulty", asked.answers["difficulty"])
        roller = roller or asked.roller(self.rolled)
        return Unopposed(roller, difficulty, asked.attempt.number, asked.needed)


@dataclass(frozen=True, slots=True)
class Staked:
    """A check that says what is at stake beforehand, and what came of it afterwards."""

    first: Check
    stakes: str
    won: Callable[[Outcome], Outcome]
    lost: str = ""
    once: bool = False
    """Whether the moment has passed after one try."""

    @property
    def rating(self) -> Value:
        return self.first.rating

    @property
    def terms(self) -> str:
        return ". ".join(filter(None, [self.first.terms, self.stakes]))

    def odds(self) -> Odds:
        return self.first.odds()

    def roll(self, dice: Dice) -> Outcome:
        outcome = self.first.roll(dice)
        if outcome.result == "success":
            return self.won(outcome)
        retry = "" if self.once else outcome.retry
        return adding(outcome.model_copy(update={"retry": retry}), self.lost)


def adding(outcome: Outcome, *lines: str) -> Outcome:
    """An outcome with more to say, ahead of what it says already."""
    return outcome.model_copy(
        update={"consequences": (*filter(None, lines), *outcome.consequences)}
    )


def made_by(outcome: Outcome) -> int:
    return margin_of(outcome.stages[0])


def by_ten(check: Unopposed) -> str:
    """The chance of making a roll-off by 10, in words."""
    actor = check.actor
    chance = actor.chance_of_margin(DECISIVE, check.difficulty.total, actor.fumbles_on)
    return f"made by {DECISIVE} ({percent(chance)})"


def for_today(
    asked: Asked, key: str, name: str, note: str, *effects: Effect, lasts: str = ""
) -> Callable[[Outcome], Outcome]:
    """Leaves a condition that is gone by tomorrow, in place of any earlier one with its key."""
    ends = asked.actor.today + 1
    condition = Condition(name=name, note=note, effects=effects, lasts=lasts, ends=ends)
    state = asked.actor.state.put("conditions", key, condition)
    return lambda outcome: asked.leaving(adding(outcome, note), state)
