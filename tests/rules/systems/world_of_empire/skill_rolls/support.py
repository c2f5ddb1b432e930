from fractions import Fraction

from rules.catalogue.house_rules import HouseRules
from rules.catalogue.rulebook import Rulebook, read_catalogue
from rules.checks.rolls import Actor, Attempt
from rules.expressions.dice import FixedDice
from tests.rules.support import SYSTEM

TODAY = 100


def attempt(state, what, against=None, system=SYSTEM, **answers):
    opponent = Actor("Reuben", against) if against else None
    actor = Actor("Garth", state, TODAY)
    return system.check(actor, Attempt(what=what, answers=answers), opponent)


def asks(state, what):
    offer = SYSTEM.offer(Actor("Garth", state), what, opposed=False)
    return {question.key: question for question in offer.inputs}


def buttons(state):
    return {button.what for line in SYSTEM.sheet(state).buttons.values() for button in line}


def told(outcome):
    return " ".join(outcome.consequences)


def difficulty(check):
    """What the referee adds to a die, when every die shows 5."""
    return check.roll(FixedDice(*[5] * 8)).stages[0].throws[1].bonus.total


def with_settings(**settings):
    catalogue = HouseRules(settings=settings).laid_over(read_catalogue(SYSTEM.data))
    return type(SYSTEM)(Rulebook(catalogue))


class Unrolled(Exception):
    """Names the sides of a die that has not been given a face yet."""


class Replay(FixedDice):
    def roll(self, sides, side="actor"):
        if not self.left:
            raise Unrolled(sides)
        return super().roll(sides)


def every_outcome(check, faces=(), chance=Fraction(1)):
    """Each way in which the dice can fall, with its chance."""
    try:
        yield check.roll(Replay(*faces)), chance
    except Unrolled as die:
        [sides] = die.args
        for face in range(1, sides + 1):
            yield from every_outcome(check, (*faces, face), chance / sides)
