"""One character's body, changed as the sheet's buttons change it."""

from rules.catalogue.house_rules import HouseRules
from rules.checks.rolls import Actor, Attempt
from rules.downtime.day import Day
from rules.downtime.plans import PartyMember, Plan
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems import get_system, with_house_rules

GAME = get_system("the-game")


def house(**settings):
    return with_house_rules("the-game", HouseRules(settings=settings).model_dump_json())


def days(count):
    return [Day(number, f"Day {number}") for number in range(1, count + 1)]


class Person:
    """With every attribute at 10: 20 Stamina, 10 Critical Hit Points and no bonuses."""

    def __init__(self, game=GAME, skills=None, **stats):
        self.game = game
        self.state = game.average().but(stats=game.average().stats | stats)
        for name, level in (skills or {}).items():
            self.state = game.with_skill(self.state, game.rulebook.find_skill(name), level, 0)

    def operation(self, key):
        return self.game.sheet(self.state).operation(f"body-{key}")

    def do(self, key, *faces, **answers):
        """With exactly these dice."""
        dice = FixedDice(*faces)
        note = self.operation(key).perform(answers, dice, by_dm=True)
        assert not dice.left
        self.state = note.state
        return note

    def check(self, what, on=None, **answers):
        patient = Actor("Pat", on.state) if on else None
        attempt = Attempt(what=what, opposed=bool(on), answers=answers)
        return self.game.check(Actor("Ada", self.state), attempt, patient)

    def roll(self, what, face, on=None, **answers):
        outcome = self.check(what, on, **answers).roll(FixedDice(face))
        self.state = outcome.difference.applied_to(self.state)
        if on:
            on.state = outcome.theirs.applied_to(on.state)
        return outcome

    @property
    def party_member(self):
        return PartyMember(1, "Ada", self.state, Plan())

    def live(self, count, *faces):
        dice = FixedDice(*faces) if faces else RandomDice(1)
        diary = self.game.downtime.pass_days(
            [self.party_member], days(count), "town", dice
        ).diaries[1]
        assert not (faces and dice.left)
        self.state = diary.state
        return diary

    def preview(self, count):
        return self.game.downtime.preview([self.party_member], days(count))

    def line(self, label):
        panels = self.game.sheet(self.state).panels
        return next(line for panel in panels for line in panel.lines if line.label == label)

    @property
    def points(self):
        return self.line("Stamina").gauge[0], self.line("Critical").gauge[0]

    @property
    def conditions(self):
        return sorted(condition.name for condition in self.state.conditions.values())

    @property
    def minus(self):
        return sum(part.amount for part in self.game.figures(self.state).effects.parts(["roll:*"]))


def comatose(game=GAME, **stats):
    """With 14 hours to live, and 10 Stamina."""
    person = Person(game, **stats)
    person.do("damage", 2, 3, 4, 5, amount=person.points[1], kind="critical")
    return person
