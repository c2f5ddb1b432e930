"""A character of The Game, changed as the sheet's buttons change them."""

from rules.catalogue.house_rules import HouseRules
from rules.character.conditions import effects_on
from rules.character.state import Condition
from rules.checks.rolls import Actor, Attempt
from rules.downtime.day import Day
from rules.downtime.plans import PartyMember, Plan
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems import get_system, with_house_rules
from rules.systems.the_game.epithets import Epithet

GAME = get_system("the-game")


def house(**settings):
    return with_house_rules("the-game", HouseRules(settings=settings).model_dump_json())


class Hero:
    """Every attribute is 10 unless it is given."""

    def __init__(self, game=GAME, *, skills=None, renown=None, xp=0, **stats):
        self.game, self.today = game, 0
        self.state = game.average().but(stats=game.average().stats | stats, points=xp)
        for name, level in (skills or {}).items():
            self.state = game.with_skill(self.state, game.rulebook.find_skill(name), level, 0)
        for name, points in (renown or {}).items():
            self.state = Epithet(name=name, points=points).put_in(self.state)

    def __getitem__(self, stat):
        return self.sheet.stats[stat].value.total

    @property
    def sheet(self):
        return self.game.sheet(self.state)

    @property
    def renown(self):
        return {epithet.name: epithet.points for epithet in Epithet.all_in(self.state)}

    def line(self, label):
        lines = (line for panel in self.sheet.panels for line in panel.lines)
        return next(line for line in lines if line.label == label)

    def suffer(self, name, target, amount):
        condition = Condition(name=name, effects=effects_on(target, amount))
        self.state = self.state.put("conditions", name, condition)

    def spend(self, skill, points):
        self.state = self.game.credit(self.state, self.game.rulebook.find_skill(skill), points)

    def do(self, key, *, by_dm=False, **answers):
        operation = self.sheet.operation(key)
        assert by_dm or not operation.dm_only
        note = operation.perform(answers, FixedDice(), today=self.today, by_dm=by_dm)
        self.state = note.state
        return note

    def check(self, what, **answers):
        actor = Actor("Ada", self.state, self.today)
        return self.game.check(actor, Attempt(what=what, answers=answers), None)

    def score(self, what, **answers):
        return self.check(what, **answers).rating.total

    def roll(self, what, *faces, **answers):
        outcome = self.check(what, **answers).roll(FixedDice(*faces))
        self.state = outcome.difference.applied_to(self.state)
        return outcome

    def live(self, count):
        days = [Day(self.today + n, "A day") for n in range(1, count + 1)]
        party = [PartyMember(1, "Ada", self.state, Plan())]
        diary = self.game.downtime.pass_days(party, days, "town", RandomDice(1)).diaries[1]
        self.state, self.today = diary.state, self.today + count
        return diary.entries
