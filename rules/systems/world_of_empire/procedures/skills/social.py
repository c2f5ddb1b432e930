"""Leadership, and reading people."""

from dataclasses import replace

from rules.catalogue.rulebook import SkillRef
from rules.checks.rolls import Check
from rules.operations.inputs import Input
from rules.systems.world_of_empire.procedures.base import MODIFIER, Asked, circumstances
from rules.systems.world_of_empire.procedures.skills.base import (
    GROUP_INPUTS,
    SkillProcedure,
    Staked,
    adding,
    appeal,
    hearer_inputs,
    together,
)
from rules.systems.world_of_empire.rollers import SkillRoll
from rules.systems.world_of_empire.teams import NEVER_SHARED
from rules.values import Part, value

MASTER = 10
READINGS = {
    "mood": ("Read a feeling", "The DM says what they feel.", "They give nothing away."),
    "lie": ("Catch a lie", "If it was a lie, it shows.", "It seems to be the truth."),
    "sign": ("Speak without words", "They take the meaning.", "They miss the meaning."),
}


class Command(SkillProcedure):
    kind, button = "command", "Give a command"
    opposed = True

    def inputs(self) -> list[Input]:
        return [*hearer_inputs(self.figures.rulebook), *circumstances(self.rolled)]

    def resolve(self, asked: Asked) -> Check:
        check = appeal(asked, asked.roller(self.rolled))
        obeyed = "The command is obeyed at once, without a thought."
        return Staked(check, "", lambda outcome: adding(outcome, obeyed), "It is not obeyed.")


class GroupEffort(SkillProcedure):
    kind, button = "group", "Lead a group"
    summary = "A group that accepts its leader works at its best member's rating."

    def inputs(self) -> list[Input]:
        book, held = self.figures.rulebook, self.figures.skills.values()
        refs = [*(SkillRef(skill) for skill in book.skills.values()), *(one.ref for one in held)]
        shared = {
            ref.id: ref.name
            for ref in sorted(refs, key=lambda ref: ref.name)
            if ref.skill.rating_base and NEVER_SHARED.isdisjoint(ref.skill.tags)
        }
        skill = Input.choice("skill", "The group's skill", shared, "stealth")
        return [skill, self.ask_difficulty(), *GROUP_INPUTS, MODIFIER]

    def resolve(self, asked: Asked) -> Check:
        ref = self.figures.rulebook.skill_ref(asked.answers["skill"], self.figures.state.skills)
        group = together(asked, SkillRoll(self.figures, ref))
        check = self.roll_off(asked, roller=replace(group, label=f"{ref.name}, as a group"))
        return Staked(check, "", lambda outcome: adding(outcome, "The whole group succeeds."))


class Reading(SkillProcedure):
    kind, button = "read", "Read or signal"

    def inputs(self) -> list[Input]:
        purposes = {key: name for key, (name, _, _) in READINGS.items()}
        strange = "The DM adds this for another race or culture."
        return [
            Input.choice("purpose", "To", purposes, "mood"),
            self.ask_difficulty("Against a lie, what the liar's roll-off has set."),
            Input("strangeness", "Hard to read", "number", 0, strange, low=0, high=99),
            *circumstances(self.rolled),
        ]

    def resolve(self, asked: Asked) -> Check:
        answers = asked.answers
        name, won, lost = READINGS[answers["purpose"]]
        masterly = self.level >= MASTER and self.setting("master_reads_anyone")
        difficulty = value("Difficulty", answers["difficulty"]).plus(
            Part("Another race or culture", 0 if masterly else answers["strangeness"])
        )
        roller = replace(asked.roller(self.rolled), label=f"{self.ref.name}: {name.lower()}")
        # Answering a lie is the second stage of the liar's roll-off, which has no fumble or retry.
        answering = answers["purpose"] == "lie"
        roller = replace(roller, fumbles_on=0) if answering else roller
        return Staked(
            self.roll_off(asked, difficulty, roller),
            "Race and culture are nothing to a master" if masterly else "",
            lambda outcome: adding(outcome, won),
            lost,
            once=answering,
        )
