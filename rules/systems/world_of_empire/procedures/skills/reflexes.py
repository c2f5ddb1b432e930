"""The single dice of a combat round: breath, saves and openings."""

from dataclasses import replace

from rules.checks.rolls import Check, Stage
from rules.operations.inputs import Input
from rules.systems.world_of_empire.picks import FUMBLE_SAVE
from rules.systems.world_of_empire.procedures.base import Asked
from rules.systems.world_of_empire.procedures.skills.base import SkillProcedure
from rules.systems.world_of_empire.procedures.skills.chances import Chance, RollUnder
from rules.systems.world_of_empire.rollers import luck
from rules.values import percent

NOLI_THRUSTS_ON = 2


class BreathControl(SkillProcedure):
    button = "Start a round"
    least_level = 1

    def inputs(self) -> list[Input]:
        return [Input("guarding", "On Guard this round, spending no Exhaustion", "switch")]

    def resolve(self, asked: Asked) -> Check:
        chance = Chance(self.ref.name, 10, self.level, luck(self.figures, self.source))
        deep = replace(chance, most=self.level // 2)
        limit = self.setting("exhaustion_a_round") + self.figures.totals["exhaustion_per_round"]

        def meaning(stages: tuple[Stage, ...]) -> tuple[str, str]:
            face = stages[0].throws[0].total
            saved = (face <= chance.most) + (face <= deep.most)
            if not saved:
                return "Nothing saved", "Exhaustion is spent as usual this round."
            if asked.answers["guarding"]:
                return f"Recovers {saved}", f"Guarding wins back {saved} Exhaustion this round."
            most = f"spend up to {limit + saved} and pay {limit}"
            return f"Saves {saved}", f"This round costs {saved} less Exhaustion: {most}."

        stakes = "That saves 1 Exhaustion"
        if deep.most:
            stakes += f", and {deep.most} or less ({percent(deep.odds)}) saves 2"
        return RollUnder(asked.actor.name, self.ref.name, (chance,), meaning, stakes)


class OneDie(SkillProcedure):
    """A die that asks nothing first, and has two results: each a headline and a consequence."""

    made: tuple[str, str]
    missed: tuple[str, str]
    stakes = ""

    def inputs(self) -> list[Input]:
        return []

    def under(self, asked: Asked, chance: Chance) -> RollUnder:
        def meaning(stages: tuple[Stage, ...]) -> tuple[str, str]:
            return self.made if stages[0].passed else self.missed

        return RollUnder(asked.actor.name, self.title, (chance,), meaning, self.stakes)


class FumbleSave(OneDie):
    kind, button = "fumble_save", "Fumble save"
    made = "Saved", "The combat fumble does not happen."
    missed = "Fumble", "The DM says what goes wrong."

    def resolve(self, asked: Asked) -> Check:
        most = max(0, self.level // 2 + self.figures.totals["fumble_save"])
        chance = Chance(self.button, 12, most, luck(self.figures, FUMBLE_SAVE))
        return replace(self.under(asked, chance), miss="fumble")


class Deflect(OneDie):
    kind, button = "deflect", "Deflect"
    least_level = 1
    stakes = "It turns aside a strike at the weapon, and only with the initiative"
    made = "Deflected", "The strike at the weapon is turned aside."
    missed = "Not deflected", "The strike at the weapon goes ahead."

    def resolve(self, asked: Asked) -> Check:
        chance = Chance(self.ref.name, 12, self.level, luck(self.figures, self.source))
        return self.under(asked, chance)


class NoliThrust(OneDie):
    kind, button = "noli", "Noli thrust"
    stakes = "It is rolled while attacking with the tegir and parrying with the noli"
    made = "An opening", "The noli may thrust as well, for 1 more Exhaustion."
    missed = "No opening", "The noli only parries this round."

    def resolve(self, asked: Asked) -> Check:
        chance = Chance(self.button, 6, NOLI_THRUSTS_ON, luck(self.figures, self.source))
        return self.under(asked, chance)
