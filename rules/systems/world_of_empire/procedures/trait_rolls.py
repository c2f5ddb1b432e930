"""The roll-off that enforces an attribute, as its catalogue entry describes it."""

from dataclasses import replace

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import TraitCheck
from rules.character.effects import amount_at
from rules.character.figures import Figures
from rules.checks.procedure import switches_for
from rules.checks.rolls import Actor, Check, Outcome
from rules.expressions import formulas
from rules.expressions.dice import Dice
from rules.operations.inputs import Input
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.procedures.base import (
    MODIFIER,
    Asked,
    Followed,
    RollOff,
    difficulty_question,
)
from rules.systems.world_of_empire.rolloffs import DECISIVE, Roller, Unopposed, margin_of
from rules.systems.world_of_empire.trait_prices import is_doubled
from rules.values import Part, Value, value


class TraitProcedure(RollOff):
    """A button on the line of an attribute."""

    def __init__(
        self, figures: Figures, actor: Actor, held: HeldTrait, key: str, label: str
    ) -> None:
        super().__init__(figures, actor)
        self.held = held
        self.name = figures.rulebook.trait_name(held)
        self.source = f"trait:{held.id}"
        self.what = f"{self.source}:{key}"
        self.title, self.button = label, label
        self.summary = figures.rulebook.traits[held.key].summary

    @property
    def is_offered(self) -> bool:
        return True


class TraitRoll(TraitProcedure):
    """A bare stat against a difficulty. Its result stands: there is no second try."""

    def __init__(self, figures: Figures, actor: Actor, held: HeldTrait, rule: TraitCheck) -> None:
        # The compendium needs what a name says in brackets; the form here asks for it.
        super().__init__(figures, actor, held, rule.key, rule.name.partition(" (")[0])
        self.rule = rule
        if rule.difficulty is not None:
            self.button += f" vs {self.listed.total}"

    @property
    def is_offered(self) -> bool:
        return self.rule.from_level <= self.held.level <= (self.rule.to_level or self.held.level)

    @property
    def listed(self) -> Value:
        amount = amount_at(self.rule.difficulty or 0, self.held.level)
        doubling = Part("Doubled by Overconfident", amount * is_doubled(self.figures, self.held))
        trait = self.figures.rulebook.traits[self.held.key]
        return value(trait.name, amount).under(trait.rule("checks")).plus(doubling)

    def own_inputs(self) -> list[Input]:
        if self.rule.difficulty is None:
            return [difficulty_question(self.figures.rulebook)]
        return []

    def difficulty(self, asked: Asked) -> Value:
        if self.rule.difficulty is None:
            return value("Difficulty", asked.answers["difficulty"])
        return self.listed

    def inputs(self) -> list[Input]:
        """The attribute's own situation always applies, so only general ones get a switch."""
        return [*self.own_inputs(), MODIFIER, *switches_for(self.figures, ["roll:*"])]

    def _roller(self, asked: Asked) -> Roller:
        [key] = formulas.names(self.rule.rating)
        given = {f"when_{situation}": True for situation in self.rule.situations}
        given_use = {"use": "" if key == self.rule.rating else rollers.HALF}
        asked = replace(asked, answers=asked.answers | given | given_use)
        roller = asked.roller(rollers.rollable(self.figures, f"stat:{key}"))
        picked = rollers.luck(self.figures, f"stat:{key}", f"trait:{self.held.key}")
        return replace(roller, luck=picked)

    def resolve(self, asked: Asked) -> Check:
        def then(outcome: Outcome, dice: Dice) -> Outcome:
            margin, made = margin_of(outcome.stages[0]), outcome.result == "success"
            told = {"title": self.title, "retry": "", "consequences": (self._says(margin, made),)}
            outcome = outcome.model_copy(update=told)
            if made:
                return self.made(asked, outcome)
            return self.failed(asked, outcome, -margin, dice)

        roll_off = Unopposed(self._roller(asked), self.difficulty(asked), needed=asked.needed)
        return Followed(roll_off, then)

    def _says(self, margin: int, made: bool) -> str:
        told, outcome = self.rule.consequences, "success" if made else "failure"
        return (abs(margin) >= DECISIVE and told.get(f"{outcome}_by_10")) or told[outcome]

    def made(self, asked: Asked, outcome: Outcome) -> Outcome:
        return outcome

    def failed(self, asked: Asked, outcome: Outcome, by: int, dice: Dice) -> Outcome:
        return outcome
