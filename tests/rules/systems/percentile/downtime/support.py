from rules.checks.rolls import Actor, Attempt
from rules.downtime.day import Day
from rules.downtime.plans import Lesson, PartyMember, Plan, Trainer
from rules.expressions.dice import FixedDice
from rules.formats import paper
from tests.rules.systems.percentile.support import GAME


def person(skills="", money=0, **stats):
    """Attributes are 50, and modifiers 0."""
    average = GAME.average()
    return paper.read_skills(GAME, skills, average.but(stats=average.stats | stats, money=money))


def do(state, key, *, by_dm=False, game=GAME, **answers):
    """An operation, on day 0."""
    return (
        game.sheet(state).operation(key).perform(answers, FixedDice(), today=0, by_dm=by_dm).state
    )


def check(state, what, other=None, game=GAME, **answers):
    attempt = Attempt(what=what, opposed=bool(other), answers=answers)
    return game.check(Actor("Ana", state), attempt, other and Actor("Bo", other))


def roll(state, what, *faces, **answers):
    """The outcome, and the sheet after it. Every die must be used."""
    dice = FixedDice(*faces)
    outcome = check(state, what, **answers).roll(dice)
    assert not dice.left
    return outcome, outcome.difference.applied_to(state)


def party_member(id_, state, *lessons, habits=None, is_open=True):
    plan = Plan(town=lessons, road=lessons, habits=habits or {})
    return PartyMember(id_, f"No. {id_}", state, plan, sheet_is_open=is_open)


def lesson(hours=8, skill="hunting", target=None, **trainer):
    return Lesson(skill=skill, hours=hours, target=target, trainer=Trainer(**trainer))


def days(count, first=1):
    return [Day(number, "A day") for number in range(first, first + count)]


def live(party, count, *faces, first=1, place="town", game=GAME):
    dice = FixedDice(*faces)
    result = game.downtime.pass_days(party, days(count, first), place, dice)
    assert not dice.left
    return result


def alone(state, count, habits=None, **more):
    return live([party_member(1, state, habits=habits)], count, **more).diaries[1]


def lines(state, panel, game=GAME):
    [found] = (each for each in game.sheet(state).panels if each.key == panel)
    return {line.label: line for line in found.lines}


def told(diary):
    return [(entry.day, entry.text) for entry in diary.entries]
