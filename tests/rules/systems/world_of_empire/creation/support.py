"""A player at the builder, without a database."""

import pytest

from rules.catalogue.house_rules import HouseRules
from rules.character.state import State
from rules.creation.builder import Circumstances
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from rules.systems import with_house_rules
from tests.rules.support import PRIMARY

DAYS = ("Day of Beginnings", "Autumn 1", "Winter 12")


class Maker:
    def __init__(self, **settings):
        house_rules = HouseRules(settings=settings).model_dump_json()
        self.system = with_house_rules("world-of-empire", house_rules)
        self.draft, self.state, self.log = {}, State(), []

    def builder(self, by_dm=False):
        return self.system.builder(self.draft, self.state, Circumstances(DAYS, by_dm))

    def keep(self, work):
        """As the ledger does: the state is that of the last line."""
        self.draft = work.draft.model_dump(mode="json", exclude_defaults=True)
        assert work.log[-1].state == work.state
        self.state = self.system.with_payments(self.draft, work.state)
        self.log += work.log
        return self

    def do(self, move, *faces, by_dm=False, **answers):
        """Make a move with exactly these dice."""
        dice = FixedDice(*faces)
        work = self.builder(by_dm).operation(move).perform(answers, dice)
        assert not dice.left
        return self.keep(work)

    def refusal(self, move, **answers):
        """Why a move is refused. It has no dice to throw first."""
        with pytest.raises(Refusal) as refused:
            self.do(move, **answers)
        return refused.value.message

    def take(self, key, level=1, *faces, variant="", **answers):
        return self.do(f"take:{key}", *faces, grade=f"{level}:{variant}", points=level, **answers)

    def budget(self, name):
        return next(each.amount for each in self.builder().budgets if each.name == name)

    @property
    def attribute_points(self):
        return self.budget("Attribute points")

    @property
    def points(self):
        return self.budget("Skill points")

    @property
    def to_do(self):
        return [problem.text for problem in self.builder().problems if problem.blocks]

    @property
    def traits(self):
        return {self.system.rulebook.trait_name(held) for held in self.state.traits.values()}

    def level(self, id_):
        return self.state.skills[id_].level


def maker(settings=None, age=20, **stats):
    """Stats are 12 unless given, which at age 20 makes 220 skill points. 25 attribute points."""
    made = Maker(**settings or {})
    typed = dict.fromkeys(PRIMARY, 12) | stats
    made.do("type_stats", 10, 10, 50, by_dm=True, age=age, birthday="Winter 12", **typed)
    return made.do("origins", mortal_fear="Fire")


def bard(**more):
    return maker(intuition=13, dexterity=13, charisma=13, **more).take("unusual_background")


def applicant(settings=None):
    """The least that Honan training takes: an average of 12, Acumen 6 and 225 skill points."""
    return maker(settings, agility=13, intuition=13, willpower=13).take("exotic_background")
