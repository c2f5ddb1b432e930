"""The roll-off of a skill or stat that has no rule of its own."""

from collections.abc import Iterator
from dataclasses import replace

from rules.catalogue.held import key_of
from rules.catalogue.rulebook import Rulebook
from rules.character.effects import possible_situations
from rules.character.figures import Figures
from rules.character.state import State
from rules.checks.procedure import WHEN, switches_for
from rules.checks.rolls import Actor, Attempt, Certain, Check
from rules.errors import Refusal
from rules.operations.inputs import Input, grouped_options
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.procedures.base import (
    CHOSEN,
    FOLLOWER,
    NAME,
    ORDINARY,
    THEIR_LEVEL,
    Asked,
    Followed,
    RollOff,
    circumstances,
    difficulty_question,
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


def _exceptions(rolled: Rollable) -> Iterator[Input]:
    """The situations in which fewer dice are rolled than usual, or none."""
    figures = rolled.figures
    for key in figures.effects.certainties(rolled.targets):
        yield Input(f"when_{key}", f"{figures.rulebook.situations[key].name} (automatic)", "switch")
    if _is_luck(rolled) and rollers.luck(figures, "stat:luck"):
        yield MIXED_GROUP


def _answer(rolled: Rollable, figures: Figures, what: str) -> Rollable:
    """What an opponent rolls. For a skill with subjects: the actor's subject, or their best."""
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
        # Luck cannot be retried: only Lucky gives a second die.
        return Followed(check, lambda outcome, _: outcome.model_copy(update={"retry": ""}))
    return check


class Ordinary(RollOff):
    opposed = None

    def __init__(self, figures: Figures, actor: Actor, what: str) -> None:
        super().__init__(figures, actor)
        self.what, self.rolled = what, rollers.rollable(figures, what)
        self.title = self.rolled.title

    def require_possible(self) -> None:
        self.rolled.roller(self.actor.name)

    def inputs(self) -> list[Input]:
        difficulty = difficulty_question(self.book)
        if _is_luck(self.rolled):
            difficulty = replace(difficulty, default=self.book.number("luck_difficulty"))
        return [difficulty, *self._about_the_roll(), *_exceptions(self.rolled)]

    def opposed_inputs(self) -> list[Input]:
        return [*_about_the_opponent(self.rolled), *self._about_the_roll()]

    def _about_the_roll(self) -> Iterator[Input]:
        if uses := rollers.uses(self.rolled):
            yield Input.choice("use", "Roll it", uses, "")
        yield from circumstances(self.rolled)

    def opposition(self, attempt: Attempt, opponent: Actor | None) -> list[Input]:
        if not attempt.opposed:
            return []
        rolled, theirs = self.rolled, self.figures.of(opponent.state if opponent else State())
        usual = "stat:willpower" if _is_appeal(rolled) else _usual_resistance(rolled)
        targets = _answer(rolled, theirs, str(attempt.answers.get("resists", usual))).targets
        if opponent:
            asked = switches_for(theirs, targets)
        else:
            possible = possible_situations(self.book, targets)
            asked = [
                Input(WHEN + situation.key, situation.name, "switch") for situation in possible
            ]
        if isinstance(rolled, SkillRoll):
            # The actor's skill already says what is being resisted.
            asked = [each for each in asked if not each.key.startswith(f"{WHEN}against_")]
        return [replace(each, key=f"their_{each.key}") for each in asked]

    def resolve(self, asked: Asked) -> Check:
        rolled = self.rolled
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
