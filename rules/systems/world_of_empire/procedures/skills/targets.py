"""Whoever a skill is aimed at: a character with a sheet, or a few typed numbers."""

from collections.abc import Iterator

from rules.catalogue.rulebook import Rulebook
from rules.character.effects import possible_situations
from rules.operations.inputs import Input
from rules.systems.world_of_empire.procedures.base import (
    CHOSEN,
    FOLLOWER,
    NAME,
    ORDINARY,
    THEIR_LEVEL,
    THEIRS,
    Asked,
    their_willpower,
)
from rules.systems.world_of_empire.rollers import rollable
from rules.systems.world_of_empire.rolloffs import Appeal, Contender, Opposed
from rules.values import value

WATCHING = "attentiveness"
WATCHER_INPUTS = [
    NAME,
    Input("their_rating", "Their Attentiveness", "number", ORDINARY, about="stranger"),
    THEIR_LEVEL,
    CHOSEN,
]


def hearer_inputs(rulebook: Rulebook) -> list[Input]:
    return [NAME, their_willpower(rulebook), FOLLOWER]


def watcher_situations(rulebook: Rulebook) -> Iterator[Input]:
    """All that could matter to anyone, so that the list gives no sheet away."""
    for situation in possible_situations(rulebook, [f"skill:{WATCHING}"]):
        label = f"For them: {situation.name.lower()}"
        yield Input(THEIRS + situation.key, label, "switch", about="character")


def name_of(asked: Asked) -> str:
    return asked.opponent.name if asked.opponent else asked.answers[NAME.key] or "the target"


def _resisting(asked: Asked, what: str, label: str) -> Contender:
    if not asked.opponent:
        return asked.stranger(name_of(asked), label)
    theirs = rollable(asked.figures.of(asked.opponent.state), what)
    return asked.resister(asked.opponent.name, theirs)


def unnoticed(asked: Asked, actor: Contender) -> Opposed:
    """The two stages of a roll-off against someone's Attentiveness."""
    watcher = _resisting(asked, f"skill:{WATCHING}", "Attentiveness")
    chosen = value("Chosen difficulty", asked.answers["difficulty"])
    return Opposed(actor, watcher, chosen, asked.attempt.number, asked.needed)


def appeal(asked: Asked, actor: Contender) -> Appeal:
    hearer = _resisting(asked, "stat:willpower", "Willpower")
    return Appeal(actor, hearer, asked.attempt.number, asked.needed)
