"""What the DM enters in a fight: damage, and a quick foe's numbers."""

from dataclasses import replace
from functools import partial

from rules.catalogue.held import MAX_LEVEL, HeldSkill
from rules.catalogue.rulebook import Rulebook
from rules.character.state import State
from rules.encounter import roster
from rules.encounter.scene import all_hits
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation
from rules.systems.percentile.combat.fighter import PercentileFighter
from rules.systems.percentile.injuries import MOST_DAMAGE, injured

FOE_SKILLS = {"attack": "melee_weapons", "dodge": "dodge", "shield": "shield"}
"""By the key of the question that gives each."""
DAMAGE = (
    Input("damage", "Damage", "number", 0, "0 for no harm", low=0, high=MOST_DAMAGE),
    Input("name", "The injury", help="Such as Cut to the arm"),
    Input("out", "It puts them out of the fight", "switch"),
)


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


def correct(fighter: PercentileFighter) -> FightOperation:
    scene, state = fighter.scene, fighter.state

    def inputs() -> list[Input]:
        was = {key: state.level_in(skill) or 0 for key, skill in FOE_SKILLS.items()}
        was["agility"] = state.stats["agility"]
        return [replace(q, default=was[q.key]) for q in foe_inputs(fighter.book)]

    def effect(context: Context) -> None:
        scene.write(fighter.who, numbered(state, context.answers), "Corrected")
        scene.tell(f"{fighter.name}: corrected by the DM", fighter.who, private=True)

    return Operation("correct", "Correct the numbers", effect, LazyInputs(inputs), dm_only=True)


def _enter_damage(fighter: PercentileFighter, context: Context) -> None:
    scene, who, answers = fighter.scene, fighter.who, context.answers
    scene.mark(who, hits=0 if answers.get("all_hits", True) else fighter.mark("hits") - 1)
    if answers["damage"]:
        change = injured(fighter.state, answers["name"], answers["damage"], scene.today)
        scene.write(who, change.state, change.summary)
        scene.tell(f"{fighter.name} is hurt", who, figures=change.summary)
    elif not answers["out"]:
        scene.tell(f"{fighter.name} takes no harm", who)
    if answers["out"]:
        roster.put_out(scene, who, "Down")


def damage(fighter: PercentileFighter) -> FightOperation:
    hits = fighter.mark("hits")
    return Operation(
        "damage",
        "Damage",
        partial(_enter_damage, fighter),
        [*DAMAGE, *all_hits(hits)],
        intro="The text has no damage for weapons and no hit points, so you say what a blow does.",
        button="Enter it",
        dm_only=True,
        prominent=bool(hits),
    )
