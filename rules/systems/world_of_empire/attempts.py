"""What is asked before a roll-off, and the roll-off that the answers make."""

from dataclasses import replace
from typing import Any

from rules.checks import Attempt, Check, Contestant, Offer, Question
from rules.effects import Switch
from rules.rulebook import Rulebook
from rules.systems.world_of_empire import rollers
from rules.systems.world_of_empire.figures import Figures
from rules.systems.world_of_empire.rollers import Rollable, SkillRoll, StatRoll
from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller, Unopposed
from rules.values import Part, signed, value

LADDER = {0: "Trivial", 5: "Easy", 10: "Ordinary", 15: "Hard", 20: "Very hard", 25: "Heroic"}
ORDINARY = 10
AVERAGE_STAT = 11
STRANGER = "the opponent"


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
        follower = Question("follower", "They accept this leader (half Willpower)", False)
        return [name, willpower, *([follower] if _skill_key(rolled) == "leadership" else [])]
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


def _switch(switch: Switch) -> Question:
    effect = "impossible" if switch.bans else signed(switch.amount)
    return Question(f"when_{switch.situation.key}", f"{switch.situation.name} ({effect})", False)


def _questions(rolled: Rollable, *, opposed: bool) -> list[Question]:
    usual = AVERAGE_STAT if isinstance(rolled, StatRoll) and rolled.stat.key == "luck" else ORDINARY
    questions = [Question("difficulty", "Difficulty", usual, presets=LADDER)]
    if opposed:
        questions = _about_the_opponent(rolled)
    questions.append(Question("modifier", "Bonus or penalty", 0))
    if uses := rollers.uses(rolled):
        questions.append(Question("use", "Roll it", "", choices={"": uses}))
    return [*questions, *map(_switch, rollers.switches(rolled))]


def offer(rulebook: Rulebook, actor: Contestant, what: str, *, opposed: bool) -> Offer:
    rolled = rollers.rollable(Figures(rulebook, actor.state), what)
    rolled.roller(actor.name)
    return Offer(rolled.title, _questions(rolled, opposed=opposed))


def _opponent(rolled: Rollable, answers: dict[str, Any], opponent: Contestant | None) -> Roller:
    appeal = _is_appeal(rolled)
    if opponent is None:
        label = "Willpower" if appeal else "Rating"
        rating = value(label, answers["their_rating"])
        name = answers["their_name"] or STRANGER
        roller = Roller(name, label, rating, level=answers.get("their_level", 0))
    else:
        figures = Figures(rolled.figures.rulebook, opponent.state)
        resisting = rollers.rollable(figures, "stat:willpower" if appeal else answers["resists"])
        use = "Half" if answers.get("follower") else ""
        return resisting.roller(opponent.name, [f"against_{_skill_key(rolled)}"], use)
    if answers.get("follower"):
        return replace(roller, rating=value("Half Willpower", roller.rating.total // 2))
    return roller


def check(
    rulebook: Rulebook, actor: Contestant, attempt: Attempt, opponent: Contestant | None
) -> Check:
    rolled = rollers.rollable(Figures(rulebook, actor.state), attempt.what)
    answers: dict[str, Any] = {
        question.key: attempt.answers.get(question.key, question.default)
        for question in _questions(rolled, opposed=attempt.opposed)
    }
    situations = [key for key in rulebook.situations if answers.get(f"when_{key}")]
    roller = rolled.roller(actor.name, situations, answers.get("use", ""))
    roller = replace(roller, rating=roller.rating.plus(Part("Typed in", answers["modifier"])))
    needed = 0 if rulebook.settings["ties_succeed"].value else 1

    if not attempt.opposed:
        return Unopposed(roller, value("Difficulty", answers["difficulty"]), attempt.number, needed)
    other = _opponent(rolled, answers, opponent)
    if _is_appeal(rolled):
        return Appeal(roller, other, attempt.number, needed)
    chosen = value("Chosen difficulty", answers["difficulty"])
    return Opposed(roller, other, chosen, attempt.number, needed)
