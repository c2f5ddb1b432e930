"""Whoever a skill is aimed at: a character with a sheet, or a few typed numbers."""

from collections.abc import Iterator

from rules.checks import Question
from rules.effects import possible_situations
from rules.errors import Refusal
from rules.rulebook import Rulebook
from rules.systems.world_of_empire.figures import Figures
from rules.systems.world_of_empire.procedures.base import ORDINARY, Asked
from rules.systems.world_of_empire.rollers import rollable
from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller
from rules.values import Value, value

WATCHING = "attentiveness"
THEIRS = "their_when_"
AVERAGE_WILLPOWER = 11
NAME = Question("their_name", "Their name", "", about="stranger")
HEARER_QUESTIONS = [
    NAME,
    Question("their_rating", "Their Willpower", AVERAGE_WILLPOWER, about="stranger"),
    Question("follower", "They accept this leader (half Willpower)", False),
]
ADVICE = "Higher is harder for you, and then harder for them."
WATCHER_QUESTIONS = [
    NAME,
    Question("their_rating", "Their Attentiveness", ORDINARY, about="stranger"),
    Question("their_level", "Their level", 0, low=0, high=99, about="stranger"),
    Question("difficulty", "Your chosen difficulty", ORDINARY, ADVICE, low=0),
]


def watcher_situations(rulebook: Rulebook) -> Iterator[Question]:
    """All that could matter to anyone, so that the list gives no sheet away."""
    for situation in possible_situations(rulebook, [f"skill:{WATCHING}"]):
        label = f"For them: {situation.name.lower()}"
        yield Question(THEIRS + situation.key, label, False, about="character")


def name_of(asked: Asked) -> str:
    return asked.opponent.name if asked.opponent else asked.answers[NAME.key] or "the target"


def _resisting(asked: Asked, what: str, label: str, *, halved: bool = False) -> Roller:
    name, answers = name_of(asked), asked.answers
    if not asked.opponent:
        rating = value(label, answers["their_rating"] // (2 if halved else 1))
        return Roller(name, label, rating, level=answers.get("their_level", 0))
    theirs = rollable(Figures(asked.figures.rulebook, asked.opponent.state), what)
    chosen = (key for key, on in answers.items() if on and key.startswith(THEIRS))
    try:
        return theirs.roller(name, [key.removeprefix(THEIRS) for key in chosen], "Half" * halved)
    except Refusal as refusal:
        return Roller(name, label, Value(), unable=refusal.message)


def unnoticed(asked: Asked, actor: Roller) -> Opposed:
    """The two stages of a roll-off against someone's Attentiveness."""
    watcher = _resisting(asked, f"skill:{WATCHING}", "Attentiveness")
    chosen = value("Chosen difficulty", asked.answers["difficulty"])
    return Opposed(actor, watcher, chosen, asked.attempt.number, asked.needed)


def appeal(asked: Asked, actor: Roller) -> Appeal:
    halved = asked.answers["follower"]
    label = "Half Willpower" if halved else "Willpower"
    hearer = _resisting(asked, "stat:willpower", label, halved=halved)
    return Appeal(actor, hearer, asked.attempt.number, asked.needed)
