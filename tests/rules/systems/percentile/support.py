"""Characters of the percentile game, and their tests with chosen dice."""

import json

from rules.checks.rolls import Actor, Attempt
from rules.expressions.dice import FixedDice
from rules.formats import paper
from rules.systems import get_system, with_house_rules

GAME = get_system("percentile")


def ruled(**settings):
    return with_house_rules("percentile", json.dumps({"settings": settings}))


def someone(skills="", name="Nicolia", **stats):
    """Attributes are 50 and modifiers 0, unless given."""
    average = GAME.average()
    state = average.but(stats=average.stats | stats)
    return Actor(name, paper.read_skills(GAME, skills, state))


def check(actor, what, against=None, game=GAME, number=1, **answers):
    """`against` is a character, or the chance of someone without a sheet."""
    what = what if what.startswith("stat:") else f"skill:{what}"
    opposed = against is not None
    if isinstance(against, int):
        answers, against = answers | {"their_rating": against}, None
    attempt = Attempt(what=what, opposed=opposed, answers=answers, number=number)
    return game.check(actor, attempt, against)


def rolled(test, *faces):
    dice = FixedDice(*faces)
    outcome = test.roll(dice)
    assert not dice.left
    return outcome


def after(who, difference):
    return Actor(who.name, difference.applied_to(who.state), who.today)


def done(who, key, **answers):
    note = (
        GAME.sheet(who.state)
        .operation(key)
        .perform(answers, FixedDice(), today=who.today, by_dm=True)
    )
    return Actor(who.name, note.state, who.today)
