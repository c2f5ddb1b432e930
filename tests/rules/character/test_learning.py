"""A house rule's `cap:` and `learn:` effects act in every game."""

import pytest

from rules.catalogue.held import HeldSkill
from rules.downtime.plans import Lesson, PartyMember, Plan, Trainer
from rules.errors import Refusal
from rules.formats.house_rules_file import read_rules
from rules.systems import GAMES, get_system, with_house_rules

RULES = """
format = 1
game = "{game}"

[[skills]]
add = "Cheesemaking"
group = "{group}"
difficulty = 3
rating_base = "{stat}"
cap = 3

[[traits]]
add = "Dairy Born"
kind = "positive"
costs = [1]
effects = [
  {{ targets = ["cap:Cheesemaking"], amount = 2 }},
  {{ targets = ["learn:Cheesemaking"], amount = 2 }},
]
"""


class Dairy:
    """A game with those rules, and two people at level 2: one born to it, and one not."""

    def __init__(self, key):
        shipped = get_system(key).rulebook
        group, stat = shipped.catalogue.skills[0].group, shipped.rolled_stats[0].name
        text = RULES.format(game=key, group=group, stat=stat)
        rules = read_rules(text.encode(), shipped.catalogue)
        self.game = with_house_rules(key, rules.model_dump_json())
        self.skill = self.game.rulebook.find_skill("Cheesemaking")
        trait = self.game.rulebook.find_trait("Dairy Born")
        self.plain = self.at(self.game.average(), 2)
        self.born = self.plain.put("traits", trait.id, trait)

    def at(self, state, level):
        return state.put("skills", self.skill.id, HeldSkill(level=level))

    def step(self, state):
        return self.game.skill_lines(state, [self.skill])[0].step

    def buy(self, state):
        return self.game.credit(state, self.skill, self.step(state).due)

    def faults(self, state):
        return [fault for fault in self.game.faults(state) if "Cheesemaking" in fault.text]

    def lesson(self, state):
        teacher = Trainer(name="Brie", level=30, teaching=30)
        plan = Plan(town=(Lesson(skill=self.skill.id, hours=2, trainer=teacher),))
        [lesson_forecast] = self.game.downtime.forecast(
            [PartyMember(1, "Wren", state, plan)], 1, "town"
        ).lessons
        return lesson_forecast


@pytest.mark.parametrize("key", GAMES)
def test_a_cap_effect_lets_a_skill_go_higher(key):
    dairy = Dairy(key)
    with pytest.raises(Refusal, match=r"stops at (level )?3"):
        dairy.buy(dairy.buy(dairy.plain))
    highest = dairy.buy(dairy.buy(dairy.buy(dairy.born)))
    assert highest.skills[dairy.skill.id].level == 5
    with pytest.raises(Refusal, match=r"stops at (level )?5"):
        dairy.buy(highest)
    assert not dairy.faults(highest)
    assert dairy.faults(dairy.at(dairy.plain, 5))


@pytest.mark.parametrize("key", ["world-of-empire", "percentile", "wildspace"])
def test_lessons_go_on_to_the_raised_cap(key):
    dairy = Dairy(key)
    assert not dairy.lesson(dairy.at(dairy.plain, 3)).hours
    assert dairy.lesson(dairy.at(dairy.born, 3)).hours == 2


@pytest.mark.parametrize("key", ["world-of-empire", "percentile", "wildspace"])
def test_a_learn_effect_helps_the_roll_of_a_lesson_and_leaves_the_price(key):
    dairy = Dairy(key)
    assert dairy.lesson(dairy.born).target.total == dairy.lesson(dairy.plain).target.total + 2
    assert dairy.step(dairy.born).price == dairy.step(dairy.plain).price


def test_without_lessons_a_learn_effect_makes_each_level_cheaper():
    dairy = Dairy("the-game")
    price = dairy.step(dairy.plain).due
    assert price > 3
    assert dairy.step(dairy.born).due == price - 2
    assert dairy.buy(dairy.born).skills[dairy.skill.id] == HeldSkill(level=3)
