"""What the DM enters in a fight: damage, and a quick foe's numbers."""

from dataclasses import replace

from rules.catalogue.held import MAX_LEVEL, HeldSkill
from rules.catalogue.rulebook import Rulebook
from rules.character.state import State
from rules.encounter import roster
from rules.encounter.protocol import all_hits
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.combat.moves import CombatMove
from rules.systems.percentile.injuries import MOST_DAMAGE, injured

FOE_SKILLS = {"attack": "melee_weapons", "dodge": "dodge", "shield": "shield"}
"""By the key of the question that gives each."""


def foe_inputs(book: Rulebook) -> list[Input]:
    usual, agility = min(book.number("stranger_chance"), MAX_LEVEL), book.stats["agility"]
    return [
        Input("attack", "Attack %", "number", usual, low=0, high=MAX_LEVEL),
        Input("dodge", "Dodge %", "number", usual, low=0, high=MAX_LEVEL),
        Input("shield", "Shield %", "number", 0, "0 without one", low=0, high=MAX_LEVEL),
        Input(
            "agility",
            "Agility",
            "number",
            agility.usual,
            "For the order, by a house rule",
            low=1,
            high=MAX_LEVEL,
        ),
    ]


def numbered(state: State, answers: Answers) -> State:
    for key, skill in FOE_SKILLS.items():
        state = state.put("skills", skill, HeldSkill(level=answers[key]) if answers[key] else None)
    return state.put("stats", "agility", answers["agility"])


class Correct(CombatMove):
    key, label, verb, when = "correct", "Correct the numbers", "Save", "dm"

    def inputs(self) -> list[Input]:
        state = self.scene.state(self.who)
        was = {key: state.level_in(skill) or 0 for key, skill in FOE_SKILLS.items()}
        was["agility"] = state.stats["agility"]
        return [replace(q, default=was[q.key]) for q in foe_inputs(self.book)]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        self.scene.write(self.who, numbered(self.scene.state(self.who), answers), "Corrected")
        self.scene.tell(f"{self.actor.name}: corrected by the DM", self.who, private=True)


class Damage(CombatMove):
    key, label, verb, when = "damage", "Damage", "Enter it", "dm"
    summary = "The text has no damage for weapons and no hit points, so you say what a blow does."

    def inputs(self) -> list[Input]:
        return [
            Input("damage", "Damage", "number", 0, "0 for no harm", low=0, high=MOST_DAMAGE),
            Input("name", "The injury", "line", help="Such as Cut to the arm"),
            Input("out", "It puts them out of the fight", "switch"),
            *all_hits(self.actor.mark("hits")),
        ]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, who, name = self.scene, self.who, self.actor.name
        scene.mark(who, hits=0 if answers.get("all_hits", True) else self.actor.mark("hits") - 1)
        if answers["damage"]:
            note = injured(scene.state(who), answers["name"], answers["damage"], scene.today)
            scene.write(who, note.state, note.summary)
            scene.tell(f"{name} is hurt", who, figures=note.summary)
        elif not answers["out"]:
            scene.tell(f"{name} takes no harm", who)
        if answers["out"]:
            roster.put_out(scene, who, "Down")
