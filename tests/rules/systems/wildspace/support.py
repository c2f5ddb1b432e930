"""Characters of the Wildspace supplement, with their rolls and operations."""

import json

from rules.checks.rolls import Actor, Attempt
from rules.downtime.day import Day
from rules.downtime.plans import PartyMember, Plan
from rules.expressions.dice import FixedDice
from rules.formats import paper
from rules.systems import get_system, with_house_rules
from tests.rules.systems.percentile.support import after, rolled

GAME = get_system("wildspace")


def ruled(**settings):
    return with_house_rules("wildspace", json.dumps({"settings": settings}))


def someone(skills="", traits="", name="Isaude", **stats):
    """Abilities are 10, and there are two slots of each kind, unless given."""
    average = GAME.average()
    state = paper.read_traits(GAME.rulebook, traits, average.but(stats=average.stats | stats))
    return Actor(name, paper.read_skills(GAME, skills, state))


def check(who, what, against=None, game=GAME, **answers):
    what = what if ":" in what else f"skill:{what}"
    return game.check(who, Attempt(what=what, opposed=bool(against), answers=answers), against)


def roll(who, what, face, game=GAME, **answers):
    """The outcome, and the character after it."""
    outcome = rolled(check(who, what, game=game, **answers), face)
    return outcome, after(who, outcome.difference)


def done(who, key, **answers):
    note = (
        GAME.sheet(who.state)
        .operation(key)
        .perform(answers, FixedDice(), today=who.today, by_dm=True)
    )
    return Actor(who.name, note.state, who.today)


def later(who, days):
    passing = [Day(who.today + 1 + n, "") for n in range(days)]
    party = [PartyMember(1, who.name, who.state, Plan())]
    diary = GAME.downtime.pass_days(party, passing, "town", FixedDice()).diaries[1]
    return Actor(who.name, diary.state, who.today + days)


def lines(who, panel):
    found = (each for each in GAME.sheet(who.state).panels if each.key == panel)
    return [(line.label, line.written) for each in found for line in each.lines]
