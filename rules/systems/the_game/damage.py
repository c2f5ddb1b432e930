"""The damage of a blow. Whoever is hit writes it on their own sheet."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.catalogue.rulebook import Rulebook
from rules.checks.procedure import MODIFIER, Procedure, typed
from rules.checks.rolls import Actor, Attempt, Check, Die, Odds, Outcome, Stage, Throw
from rules.expressions.dice import Dice
from rules.operations.inputs import Input, grouped_options
from rules.systems.the_game.rolls import chosen
from rules.values import Part, Value, signed, value

UNARMED = "unarmed"
UNARMED_DIE = 3
_WEAPONS = [f"{count}d{sides}" for count in (1, 2, 3) for sides in (3, 4, 6, 8, 10, 12)]
WEAPON = Input(
    "weapon",
    "With",
    "choice",
    UNARMED,
    options=grouped_options(
        {"": {UNARMED: "No weapon (1d3)"}, "A hand-to-hand weapon": {w: w for w in _WEAPONS}}
    ),
)


def least_damage(book: Rulebook) -> Part:
    return book.part("The least damage", "least_damage")


@dataclass(frozen=True, slots=True)
class DamageRoll:
    who: str
    title: str
    count: int
    sides: int
    rating: Value
    least: Part

    @property
    def terms(self) -> str:
        dice = f"{self.count}d{self.sides} {signed(self.rating.total)}"
        return f"{dice}, and at least {self.least.amount}"

    def odds(self) -> Odds:
        return Odds(Fraction(1), Fraction(), contested=False)

    def throw(self, dice: Dice) -> Throw:
        thrown = tuple(Die(sides=self.sides, face=dice.roll(self.sides)) for _ in range(self.count))
        short = self.least.amount - sum(die.face for die in thrown) - self.rating.total
        bonus = self.rating.plus(replace(self.least, amount=max(0, short)))
        return Throw(side="actor", who=self.who, label=self.title, dice=thrown, bonus=bonus)

    def roll(self, dice: Dice) -> Outcome:
        throw = self.throw(dice)
        headline = f"{throw.total} damage"
        stage = Stage(throws=(throw,), passed=True, verdict=headline)
        return Outcome(title=self.title, result="success", headline=headline, stages=(stage,))


class Striking(Procedure):
    title, summary = "Damage", "The DM says whether it is Stamina or Critical damage."

    def inputs(self) -> list[Input]:
        return [WEAPON, MODIFIER]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        weapon = chosen(attempt, WEAPON)
        if weapon == UNARMED:
            title, stat, count, sides = "Unarmed damage", "unarmed_damage", 1, UNARMED_DIE
        else:
            title, stat = "Weapon damage", "weapon_damage"
            count, sides = map(int, weapon.split("d"))
        found = self.figures.stats[stat]
        bonus = value("Half the FI Bonus" if weapon == UNARMED else "FI Bonus", found.total).under(
            found.rule
        )
        least = least_damage(self.book)
        return DamageRoll(
            self.actor.name, title, count, sides, bonus.plus(typed(attempt.answers)), least
        )
