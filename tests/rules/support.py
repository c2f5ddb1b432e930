"""Characters and rolls for the engine's tests."""

from functools import cache

from rules.catalogue.rulebook import Rulebook, read_catalogue
from rules.character.state import State
from rules.checks.rolls import Actor, Attempt
from rules.expressions.dice import FixedDice
from rules.formats import paper
from rules.systems import get_system

SYSTEM = get_system("world-of-empire")
BOOK = SYSTEM.rulebook
PRIMARY = [stat.key for stat in BOOK.rolled_stats if not stat.optional]


def character(skills="", traits="", race="", **stats):
    """Stats are 12 unless given, which makes every secondary stat 6."""
    state = State(stats=dict.fromkeys(PRIMARY, 12) | stats, details={"race": race} if race else {})
    return paper.read_skills(SYSTEM, skills, paper.read_traits(BOOK, traits, state))


def line(state, skill):
    [found] = SYSTEM.skill_lines(state, [BOOK.find_skill(skill)])
    return found


def rating(state, skill):
    return line(state, skill).rating.total


def stat(state, name):
    return SYSTEM.sheet(state).stats[BOOK.find_stat(name).key].value.total


def pay(state, skill, *payments):
    for points in payments:
        state = SYSTEM.credit(state, BOOK.find_skill(skill), points)
    return state


def standing(state, skill):
    held = state.skills[BOOK.find_skill(skill).id]
    return held.level, held.progress


def what(name):
    """A stat is given by its key, and a skill by its name."""
    return f"stat:{name}" if name in BOOK.stats else f"skill:{BOOK.find_skill(name).id}"


def unopposed(state, name, number=1, system=SYSTEM, **answers):
    attempt = Attempt(what=what(name), answers=answers, number=number)
    return system.check(Actor("Garth", state), attempt, None)


def opposed(state, name, against=None, number=1, system=SYSTEM, **answers):
    attempt = Attempt(what=what(name), opposed=True, answers=answers, number=number)
    opponent = Actor("Reuben", against) if against else None
    return system.check(Actor("Garth", state), attempt, opponent)


def inputs(state, name, *, opposed=False):
    offer = SYSTEM.offer(Actor("Garth", state), what(name), opposed=opposed)
    return {question.key: question for question in offer.inputs}


def roll(check, *faces):
    """Roll with exactly these dice: the actor's first, then the other side's, stage by stage."""
    dice = FixedDice(*faces)
    outcome = check.roll(dice)
    assert not dice.left
    return outcome


@cache
def with_ties_succeeding():
    catalogue = read_catalogue(SYSTEM.data)
    settings = [
        setting.model_copy(update={"value": True}) if setting.key == "ties_succeed" else setting
        for setting in catalogue.settings
    ]
    return type(SYSTEM)(Rulebook(catalogue.model_copy(update={"settings": settings})))


def decide(state, key, answer=""):
    return SYSTEM.sheet(state).operation(key).perform({"answer": answer}, FixedDice()).state
