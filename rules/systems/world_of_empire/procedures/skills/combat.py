"""The roll-offs of a fight: Quickdraw, Block Pain and Weaponwise."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.catalogue.schema import Effect
from rules.character.effects import amount_at
from rules.checks.rolls import Check, Die, Odds, Outcome, Stage, Throw
from rules.expressions.dice import Dice
from rules.operations.inputs import Input
from rules.systems.world_of_empire.procedures.base import Asked, circumstances
from rules.systems.world_of_empire.procedures.skills.base import (
    SkillProcedure,
    Staked,
    adding,
    for_today,
)
from rules.values import Part, Value, counted, signed, value

EASIEST_DRAW, CLEAN_DRAW = 6, 12
DRAWING_TIME = 4
PAIN = 8
CONCENTRATION = 10
CHOOSES_STRIKE = 4


class Quickdraw(SkillProcedure):
    def inputs(self) -> list[Input]:
        advice = "From 6 to 12. Each point under 12 costs 1 Initiative, Attack and Defense."
        return [
            Input(
                "difficulty",
                "Your chosen difficulty",
                "number",
                CLEAN_DRAW,
                advice,
                low=EASIEST_DRAW,
                high=CLEAN_DRAW,
            ),
            *circumstances(self.rolled),
            Input("missile", "A missile weapon (penalties doubled)", "switch"),
            Input("sheath", "A cut-down sheath (4 quicker, fumbles more easily)", "switch"),
        ]

    def resolve(self, asked: Asked) -> Check:
        answers, roller = asked.answers, asked.roller(self.rolled)
        haste = CLEAN_DRAW - answers["difficulty"]
        delay = haste if answers["sheath"] else haste + DRAWING_TIME
        times, arm = (2, "missile") if answers["missile"] else (1, "melee")
        penalties = [
            ("Initiative", (f"stat:{arm}_initiative",), -times * delay),
            ("Attack and Defense", ("stat:attack", "stat:defense"), -times * haste),
        ]
        effects = [Effect(targets=on, amount=amount) for _, on, amount in penalties if amount]
        cost = ", ".join(f"{signed(amount)} {name}" for name, _, amount in penalties if amount)
        ready = f"The weapon is ready at {cost or 'no penalty'}."
        drawn = for_today(asked, "quickdraw", "Quickdraw", ready, *effects, lasts="this round")
        roller = replace(roller, fumbles_on=roller.fumbles_on + answers["sheath"])
        return Staked(
            self.roll_off(asked, roller=roller),
            f"Made, the weapon is ready at {cost or 'no penalty'}",
            drawn if effects else lambda outcome: adding(outcome, ready),
            "The weapon is not ready.",
        )


class BlockPain(SkillProcedure):
    def _pains(self) -> dict[str, Effect]:
        """The general minus of each condition that has one."""
        return {
            key: effect
            for key, condition in self.figures.state.conditions.items()
            for effect in condition.effects
            if "roll:*" in effect.targets and not effect.when and amount_at(effect.amount, 1) < 0
        }

    def inputs(self) -> list[Input]:
        hurry = f"Of {CONCENTRATION} rounds of concentration. Each adds 1 to the difficulty."
        inputs = [
            Input(
                "minus", "Pain to ignore", "number", 1, "Give 3 for a minus of −3.", low=1, high=99
            ),
            Input("skipped", "Rounds skipped", "number", 0, hurry, low=0, high=CONCENTRATION),
        ]
        if pains := self._pains():
            conditions = self.figures.state.conditions
            choices = {"": "A minus that is typed below"} | {
                key: f"{conditions[key].name} ({signed(amount_at(effect.amount, 1))})"
                for key, effect in pains.items()
            }
            inputs.insert(0, Input.choice("pain", "Which pain", choices, ""))
        return [*inputs, *circumstances(self.rolled)]

    def resolve(self, asked: Asked) -> Check:
        minus, skipped = asked.answers["minus"], asked.answers["skipped"]
        key, relief = asked.answers.get("pain", ""), []
        if pain := self._pains().get(key):
            minus = -amount_at(pain.amount, 1)
            relief = [Effect(targets=pain.targets, amount=minus)]
        difficulty = value("Blocking pain", PAIN).plus(
            Part("Pain to ignore", minus), Part("Rounds skipped", skipped)
        )
        rounds = CONCENTRATION - skipped
        time = counted(rounds, "round") if rounds else "a second, at −6 Initiative"
        note = f"Ignores {signed(-minus)} of pain."
        blocked = for_today(asked, f"block_pain:{key}".rstrip(":"), "Pain blocked", note, *relief)
        return Staked(
            self.roll_off(asked, difficulty),
            f"It takes {time}",
            lambda outcome: blocked(adding(outcome, f"It took {time}.")),
            f"The pain stays. Trying took {time}.",
        )


@dataclass(frozen=True, slots=True)
class EitherStrike:
    """A d6 that decides between disarming and breaking, and then that strike."""

    who: str
    disarm: Staked
    shatter: Staked
    disarms_on: int

    @property
    def rating(self) -> Value:
        return self.disarm.rating

    @property
    def terms(self) -> str:
        first = f"With {self.disarms_on} or less on d6, disarm: {self.disarm.first.terms}"
        return f"{first}. Otherwise break: {self.shatter.first.terms}"

    def odds(self) -> Odds:
        share, one, other = Fraction(self.disarms_on, 6), self.disarm.odds(), self.shatter.odds()
        return Odds(
            share * one.success + (1 - share) * other.success,
            share * one.fumble + (1 - share) * other.fumble,
        )

    def roll(self, dice: Dice) -> Outcome:
        die = Die(sides=6, face=dice.roll(6))
        disarms = die.face <= self.disarms_on
        which = Stage(
            throws=(Throw(side="actor", who=self.who, label="Which strike", dice=(die,)),),
            passed=True,
            verdict="Strike to Disarm" if disarms else "Strike to Break Weapon",
        )
        outcome = (self.disarm if disarms else self.shatter).roll(dice)
        return outcome.model_copy(update={"stages": (which, *outcome.stages)})


class Weaponwise(SkillProcedure):
    def inputs(self) -> list[Input]:
        aims = {"disarm": "Disarm", "break": "Break Weapon"}
        aim = Input.choice("aim", "Strike to", aims, "disarm")
        return [
            *([aim] if self.level >= CHOOSES_STRIKE else []),
            self.ask_difficulty("The DM's, for their grip or their weapon."),
            Input("damage", "Weapon damage", "number", 0, "It counts in a strike to break.", low=0),
            *circumstances(self.rolled),
        ]

    def resolve(self, asked: Asked) -> Check:
        roller = asked.roller(self.rolled)

        def strike(aim: str, base: Part, won: str, lost: str) -> Staked:
            striking = replace(roller, label=f"Strike to {aim}", rating=roller.rating.plus(base))
            check = self.roll_off(asked, roller=striking)
            stakes = f"The rating is added to {base.label}"
            return Staked(check, stakes, lambda outcome: adding(outcome, won), lost, once=True)

        grip = Part("Manipulation", self.figures.totals["manipulation"])
        damage = Part("Weapon damage", asked.answers["damage"])
        disarm = strike("Disarm", grip, "The foe is disarmed.", "The foe keeps hold.")
        shatter = strike("Break Weapon", damage, "The weapon breaks.", "The weapon holds.")
        if self.level >= CHOOSES_STRIKE:
            return disarm if asked.answers["aim"] == "disarm" else shatter
        return EitherStrike(asked.actor.name, disarm, shatter, self.setting("disarm_faces"))
