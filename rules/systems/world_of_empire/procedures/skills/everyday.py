"""Roll-offs whose difficulty the rules set: a fall, a hunt, grooming and packing."""

from dataclasses import replace

from rules.catalogue.schema import Effect
from rules.checks.rolls import Check, Outcome
from rules.operations.inputs import Input
from rules.systems.world_of_empire.procedures.base import Asked, circumstances
from rules.systems.world_of_empire.procedures.skills.base import (
    SkillProcedure,
    Staked,
    adding,
    by_ten,
    for_today,
    made_by,
)
from rules.systems.world_of_empire.rolloffs import DECISIVE
from rules.values import Part, counted, value

BREAK_FALL = 12
HUNT = 22
GROOM = 10
PACK = 6
CROSSOVER = 4


class Fall(SkillProcedure):
    kind, button = "fall", "Break a fall"

    def inputs(self) -> list[Input]:
        return [
            Input("difficulty", "Difficulty", "number", BREAK_FALL, "12 for an ordinary fall."),
            Input("damage", "Falling damage", "number", 0, "If it is known yet.", low=0),
            *circumstances(self.rolled),
        ]

    def resolve(self, asked: Asked) -> Check:
        check, damage = self.roll_off(asked), asked.answers["damage"]

        def landed(outcome: Outcome) -> Outcome:
            share, word = (4, "quartered") if made_by(outcome) >= DECISIVE else (2, "halved")
            left = f", from {damage} to {damage // share}," if damage else ""
            return adding(outcome, f"The damage is {word}{left} and goes to an extremity.")

        stakes = f"Made, the damage is halved; {by_ten(check)}, quartered"
        full = f"The fall does its full damage{f' of {damage}' if damage else ''}."
        return Staked(check, stakes, landed, full, once=True)


class UntrainedAcrobat(Fall):
    """An untrained skill has no line to carry a button, so its one roll serves for both uses."""

    kind, button = "skill", ""

    def inputs(self) -> list[Input]:
        return [Input("falling", "It is to break a fall", "switch"), *super().inputs()]

    def resolve(self, asked: Asked) -> Check:
        return super().resolve(asked) if asked.answers["falling"] else self.roll_off(asked)


class Hunting(SkillProcedure):
    def inputs(self) -> list[Input]:
        hours = Input("hours", "Hours hunting today", "number", 4, low=1, high=24)
        return [hours, *circumstances(self.rolled)]

    def resolve(self, asked: Asked) -> Check:
        hours = asked.answers["hours"]
        difficulty = value("Hunting", HUNT).plus(Part(counted(hours, "hour"), -min(hours, HUNT)))

        def found(outcome: Outcome) -> Outcome:
            met = f"{counted(made_by(outcome), 'encounter')} on the Fauna Chart."
            return adding(outcome, met, "A kill still takes Stealth or a weapon.")

        stakes = "Each point it is made by is one encounter with game"
        return Staked(self.roll_off(asked, difficulty), stakes, found, "No game today.", once=True)


class Grooming(SkillProcedure):
    def inputs(self) -> list[Input]:
        return circumstances(self.rolled)

    def resolve(self, asked: Asked) -> Check:
        check = self.roll_off(asked, value("Grooming", GROOM))

        def groomed(outcome: Outcome) -> Outcome:
            bonus = 4 if made_by(outcome) >= DECISIVE else 2
            targets = ("tag:reaction", "stat:general_reaction")
            effect = Effect(targets=targets, amount=bonus, when="well_groomed")
            note = f"+{bonus} to reaction rolls today, with people who care for looks."
            return for_today(asked, "grooming", "Well groomed", note, effect)(outcome)

        stakes = f"Made, +2 to reaction rolls for the day; {by_ten(check)}, +4"
        return Staked(check, stakes, groomed, "It makes no difference to anyone.")


class Packing(SkillProcedure):
    def inputs(self) -> list[Input]:
        return [
            Input("extra", "Extra spaces wanted", "number", 1, low=1),
            Input("spaces", "Spaces in the luggage", "number", 4, low=1),
            *circumstances(self.rolled),
        ]

    def resolve(self, asked: Asked) -> Check:
        extra, spaces = asked.answers["extra"], asked.answers["spaces"]
        difficulty = value("Packing", PACK).plus(
            Part(counted(extra, "extra space"), extra),
            Part(f"A quarter of {spaces} spaces", -(spaces // 4)),
        )
        fits = f"The luggage holds {spaces + extra} spaces in place of {spaces}."
        check = self.roll_off(asked, difficulty)
        return Staked(check, "", lambda outcome: adding(outcome, fits), "It will not all go in.")


class Crossover(SkillProcedure):
    """A skill stretched to a neighbouring use, where the DM allows it."""

    kind = "crossover"
    least_level = CROSSOVER

    def inputs(self) -> list[Input]:
        advice = f"The DM may allow this, at {CROSSOVER} levels lower."
        return [self.ask_difficulty(advice), *circumstances(self.rolled)]

    def resolve(self, asked: Asked) -> Check:
        roller = asked.roller(self.rolled)
        lower = Part(f"{CROSSOVER} levels lower", -CROSSOVER * self.ref.skill.per_level)
        rating, level = roller.rating.plus(lower), self.level - CROSSOVER
        return self.roll_off(
            asked, roller=replace(roller, label=self.title, rating=rating, level=level)
        )


class SimilarTerrain(Crossover):
    button = "Similar terrain"


class SimilarWeapon(Crossover):
    button = "Similar weapon"
