"""What is asked before a roll-off, and the roll-off that the answers make."""

from collections.abc import Iterator
from dataclasses import replace

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.character.effects import possible_situations
from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.rolls import Attempt, Certain, Check, Contestant, Offer
from rules.errors import Refusal
from rules.operations.inputs import Input, grouped_options
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.figures import WoeFigures
from rules.systems.world_of_empire.procedures import procedures
from rules.systems.world_of_empire.procedures.base import (
    CHOSEN,
    FOLLOWER,
    NAME,
    ORDINARY,
    THEIR_LEVEL,
    Asked,
    Followed,
    circumstances,
    difficulty_question,
    switch_question,
    their_willpower,
)
from rules.systems.world_of_empire.rollers import Rollable, SkillRoll, StatRoll
from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller, Unopposed
from rules.systems.world_of_empire.teams import MIXED_GROUP
from rules.values import value

OPPOSED_ATTEMPTS = 2
STRANGER = "the opponent"
APPEAL_INPUTS = {
    "leadership": [FOLLOWER],
    "persuasion": [Input("flattery", "It works by flattery", "switch", about="character")],
}


def _skill_key(rolled: Rollable) -> str:
    return rolled.ref.skill.key if isinstance(rolled, SkillRoll) else ""


def _is_appeal(rolled: Rollable) -> bool:
    return isinstance(rolled, SkillRoll) and "reaction" in rolled.ref.skill.tags


def _is_luck(rolled: Rollable) -> bool:
    return isinstance(rolled, StatRoll) and rolled.stat.key == "luck"


def _usual_resistance(rolled: Rollable) -> str:
    if isinstance(rolled, StatRoll):
        return f"stat:{rolled.stat.key}"
    skill = rolled.ref.skill
    if skill.key == "questioning":
        return "stat:willpower"
    return f"skill:{skill.resisted_by or skill.key}"


def _resistances(rulebook: Rulebook) -> dict[str, dict[str, str]]:
    skills = sorted(rulebook.skills.values(), key=lambda skill: skill.name)
    return {
        "Skills": {f"skill:{skill.key}": skill.name for skill in skills if skill.rating_base},
        "Stats": {
            f"stat:{stat.key}": stat.name for stat in rulebook.stats.values() if stat.rollable
        },
    }


def _about_the_opponent(rolled: Rollable) -> list[Input]:
    if _is_appeal(rolled):
        return [
            NAME,
            their_willpower(rolled.figures.rulebook),
            *APPEAL_INPUTS.get(_skill_key(rolled), []),
        ]
    usual, choices = _usual_resistance(rolled), _resistances(rolled.figures.rulebook)
    return [
        NAME,
        Input("their_rating", "Their rating", "number", ORDINARY, about="stranger"),
        THEIR_LEVEL,
        Input(
            "resists",
            "They answer with",
            "choice",
            usual,
            about="character",
            options=grouped_options(choices),
        ),
        CHOSEN,
    ]


def _inputs(rolled: Rollable, *, opposed: bool) -> list[Input]:
    book = rolled.figures.rulebook
    inputs = [difficulty_question(book)]
    if _is_luck(rolled):
        inputs = [replace(inputs[0], default=book.number("luck_difficulty"))]
    if opposed:
        inputs = _about_the_opponent(rolled)
    if uses := rollers.uses(rolled):
        inputs.append(Input.choice("use", "Roll it", uses, ""))
    return [*inputs, *circumstances(rolled), *([] if opposed else _exceptions(rolled))]


def _exceptions(rolled: Rollable) -> Iterator[Input]:
    """The situations in which fewer dice are rolled than usual, or none."""
    figures = rolled.figures
    for key in figures.effects.certainties(rolled.targets):
        yield Input(f"when_{key}", f"{figures.rulebook.situations[key].name} (automatic)", "switch")
    if _is_luck(rolled) and rollers.luck(figures, "stat:luck"):
        yield MIXED_GROUP


def offer(rulebook: Rulebook, actor: Contestant, what: str, *, opposed: bool) -> Offer:
    figures = WoeFigures(rulebook, actor.state)
    if procedure := procedures(figures).get(what):
        inputs = procedure.inputs()
        return Offer(procedure.title, inputs, False, procedure.opposed, procedure.summary)
    rolled = rollers.rollable(figures, what)
    rolled.roller(actor.name)
    return Offer(rolled.title, _inputs(rolled, opposed=opposed), opposed=opposed)


def _answer(rolled: Rollable, figures: Figures, what: str) -> Rollable:
    """What an opponent rolls. Of a skill with subjects: the actor's own, or else their best."""
    resisting = rollers.rollable(figures, what)
    held = {
        id_: skill.level
        for id_, skill in figures.state.skills.items()
        if skill.level is not None and key_of(id_) == _skill_key(resisting)
    }
    if not held:
        return resisting
    own = rolled.ref.id if isinstance(rolled, SkillRoll) else ""
    best = max(held, key=lambda id_: (id_ == own, held[id_], id_))
    return rollers.rollable(figures, f"skill:{best}")


def _opponent(rolled: Rollable, asked: Asked) -> Roller:
    answers = asked.answers
    if not asked.opponent:
        label = "Willpower" if _is_appeal(rolled) else "Rating"
        return asked.stranger(answers[NAME.key] or STRANGER, label)
    figures = rolled.figures.of(asked.opponent.state)
    resisting = _answer(rolled, figures, answers.get("resists", "stat:willpower"))
    flattery = ["against_flattery"] if answers.get("flattery") else []
    return asked.resister(
        asked.opponent.name, resisting, f"against_{_skill_key(rolled)}", *flattery
    )


def opposition(
    rulebook: Rulebook, actor: Contestant, attempt: Attempt, opponent: Contestant | None
) -> list[Input]:
    figures = WoeFigures(rulebook, actor.state)
    if not attempt.opposed or attempt.what in procedures(figures):
        return []
    rolled = rollers.rollable(figures, attempt.what)
    usual = "stat:willpower" if _is_appeal(rolled) else _usual_resistance(rolled)
    theirs = WoeFigures(rulebook, opponent.state if opponent else State())
    resisting = _answer(rolled, theirs, str(attempt.answers.get("resists", usual)))
    if opponent:
        asked = [switch_question(switch) for switch in rollers.switches(resisting)]
    else:
        possible = possible_situations(rulebook, resisting.targets)
        asked = [Input(f"when_{situation.key}", situation.name, "switch") for situation in possible]
    if isinstance(rolled, SkillRoll):
        # The actor's skill already says what is being resisted.
        asked = [question for question in asked if not question.key.startswith("when_against_")]
    return [replace(question, key=f"their_{question.key}") for question in asked]


def check(
    rulebook: Rulebook, actor: Contestant, attempt: Attempt, opponent: Contestant | None
) -> Check:
    figures = WoeFigures(rulebook, actor.state)

    def answered(inputs: list[Input]) -> Asked:
        answers = {q.key: attempt.answers.get(q.key, q.default) for q in inputs}
        return Asked(figures, actor, attempt, answers, opponent)

    if procedure := procedures(figures).get(attempt.what):
        return procedure.check(answered(procedure.inputs()))
    rolled = rollers.rollable(figures, attempt.what)
    theirs = opposition(rulebook, actor, attempt, opponent) if opponent else []
    return _ordinary(rolled, answered([*_inputs(rolled, opposed=attempt.opposed), *theirs]))


def _unopposed(rolled: Rollable, asked: Asked) -> Check:
    roller, answers = asked.roller(rolled), asked.answers
    for situation, reason in asked.figures.effects.certainties(rolled.targets).items():
        if situation in asked.situations:
            return Certain(roller.label, reason, roller.rating)
    if answers.get(MIXED_GROUP.key):
        roller = replace(roller, luck=0)
    difficulty = value("Difficulty", answers["difficulty"])
    check = Unopposed(roller, difficulty, asked.attempt.number, asked.needed)
    if _is_luck(rolled):
        # Luck is no feat to be tried again. A second die is what Lucky buys.
        return Followed(check, lambda outcome, _: outcome.model_copy(update={"retry": ""}))
    return check


def _ordinary(rolled: Rollable, asked: Asked) -> Check:
    if not asked.attempt.opposed:
        return _unopposed(rolled, asked)
    roller, answers, number = asked.roller(rolled), asked.answers, asked.attempt.number
    if number > OPPOSED_ATTEMPTS:
        raise Refusal("Against another character there is only one more try, and it is used.")
    other = _opponent(rolled, asked)
    if _is_appeal(rolled):
        return Appeal(roller, other, number, asked.needed)
    if answers["difficulty"] < 0:
        raise Refusal("A chosen difficulty is 0 or more.", field="difficulty")
    chosen = value("Chosen difficulty", answers["difficulty"])
    return Opposed(roller, other, chosen, number, asked.needed)
