"""What is asked before a roll-off, and the roll-off that the answers make."""

from typing import Any

from rules.checks import Attempt, Check, Contestant, Offer, Question
from rules.errors import Refusal
from rules.rulebook import Rulebook
from rules.state import key_of
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.figures import Figures
from rules.systems.world_of_empire.procedures import procedures
from rules.systems.world_of_empire.procedures.base import Asked, circumstances
from rules.systems.world_of_empire.rollers import Rollable, SkillRoll, StatRoll
from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller, Unopposed
from rules.values import value

LADDER = {0: "Trivial", 5: "Easy", 10: "Ordinary", 15: "Hard", 20: "Very hard", 25: "Heroic"}
ORDINARY = 10
AVERAGE_STAT = 11
OPPOSED_ATTEMPTS = 2
STRANGER = "the opponent"
APPEAL_QUESTIONS = {
    "leadership": [Question("follower", "They accept this leader (half Willpower)", False)],
    "persuasion": [Question("flattery", "It works by flattery", False, about="character")],
}


def _skill_key(rolled: Rollable) -> str:
    return rolled.ref.skill.key if isinstance(rolled, SkillRoll) else ""


def _is_appeal(rolled: Rollable) -> bool:
    return isinstance(rolled, SkillRoll) and "reaction" in rolled.ref.skill.tags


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


def _about_the_opponent(rolled: Rollable) -> list[Question]:
    name = Question("their_name", "Their name", "", about="stranger")
    if _is_appeal(rolled):
        willpower = Question("their_rating", "Their Willpower", AVERAGE_STAT, about="stranger")
        return [name, willpower, *APPEAL_QUESTIONS.get(_skill_key(rolled), [])]
    choices = _resistances(rolled.figures.rulebook)
    advice = "Higher is harder for you, and then harder for them."
    return [
        name,
        Question("their_rating", "Their rating", ORDINARY, about="stranger"),
        Question("their_level", "Their level", 0, low=0, high=99, about="stranger"),
        Question(
            "resists", "They answer with", _usual_resistance(rolled), "", choices, about="character"
        ),
        Question("difficulty", "Your chosen difficulty", ORDINARY, advice, low=0),
    ]


def _questions(rolled: Rollable, *, opposed: bool) -> list[Question]:
    usual = AVERAGE_STAT if isinstance(rolled, StatRoll) and rolled.stat.key == "luck" else ORDINARY
    questions = [Question("difficulty", "Difficulty", usual, presets=LADDER)]
    if opposed:
        questions = _about_the_opponent(rolled)
    if uses := rollers.uses(rolled):
        questions.append(Question("use", "Roll it", "", choices={"": uses}))
    return [*questions, *circumstances(rolled)]


def offer(rulebook: Rulebook, actor: Contestant, what: str, *, opposed: bool) -> Offer:
    figures = Figures(rulebook, actor.state)
    if procedure := procedures(figures).get(what):
        return Offer(procedure.title, procedure.questions(), False, procedure.opposed)
    rolled = rollers.rollable(figures, what)
    rolled.roller(actor.name)
    return Offer(rolled.title, _questions(rolled, opposed=opposed), opposed=opposed)


def _stranger(rolled: Rollable, answers: dict[str, Any]) -> Roller:
    label, rating = "Willpower" if _is_appeal(rolled) else "Rating", answers["their_rating"]
    if answers.get("follower"):
        label, rating = "Half Willpower", rating // 2
    name = answers["their_name"] or STRANGER
    return Roller(name, label, value(label, rating), level=answers.get("their_level", 0))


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


def _opponent(rolled: Rollable, answers: dict[str, Any], opponent: Contestant) -> Roller:
    figures = Figures(rolled.figures.rulebook, opponent.state)
    resisting = _answer(rolled, figures, answers.get("resists", "stat:willpower"))
    situations = [f"against_{_skill_key(rolled)}"]
    if answers.get("flattery"):
        situations.append("against_flattery")
    return resisting.roller(opponent.name, situations, "Half" if answers.get("follower") else "")


def check(
    rulebook: Rulebook, actor: Contestant, attempt: Attempt, opponent: Contestant | None
) -> Check:
    figures = Figures(rulebook, actor.state)

    def answered(questions: list[Question]) -> Asked:
        answers = {q.key: attempt.answers.get(q.key, q.default) for q in questions}
        return Asked(figures, actor, attempt, answers, opponent)

    if procedure := procedures(figures).get(attempt.what):
        return procedure.check(answered(procedure.questions()))
    rolled = rollers.rollable(figures, attempt.what)
    return _ordinary(rolled, answered(_questions(rolled, opposed=attempt.opposed)))


def _ordinary(rolled: Rollable, asked: Asked) -> Check:
    roller, answers, number = asked.roller(rolled), asked.answers, asked.attempt.number
    if not asked.attempt.opposed:
        return Unopposed(roller, value("Difficulty", answers["difficulty"]), number, asked.needed)
    if number > OPPOSED_ATTEMPTS:
        raise Refusal("Against another character there is only one more try, and it is used.")
    opponent = asked.opponent
    other = _opponent(rolled, answers, opponent) if opponent else _stranger(rolled, answers)
    if _is_appeal(rolled):
        return Appeal(roller, other, number, asked.needed)
    if answers["difficulty"] < 0:
        raise Refusal("A chosen difficulty is 0 or more.", field="difficulty")
    chosen = value("Chosen difficulty", answers["difficulty"])
    return Opposed(roller, other, chosen, number, asked.needed)
