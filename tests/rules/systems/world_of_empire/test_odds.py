"""The odds that are shown, against the dice that are rolled and against icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6, d10, d20

from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller, Unopposed
from rules.values import value
from tests.rules.support import character, opposed, unopposed, with_ties_succeeding


class Odometer:
    """Dice that run through every sequence of faces that a roll can ask for."""

    def __init__(self):
        self.wheels, self.used, self.ways = [], 0, 1

    def roll(self, sides, side="actor"):
        if self.used == len(self.wheels):
            self.wheels.append([1, sides])
        self.used += 1
        self.ways *= sides
        return self.wheels[self.used - 1][0]

    def advance(self):
        self.used, self.ways = 0, 1
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def by_rolling_everything(check):
    dice, seen = Odometer(), Counter()
    while True:
        result = check.roll(dice).result
        seen[result, dice.ways] += 1
        if not dice.advance():
            break
    chances = Counter()
    for (result, ways), count in seen.items():
        chances[result] += Fraction(count, ways)
    assert chances.total() == 1
    return chances["success"], chances["fumble"]


CHECKS = {
    "plain": lambda: unopposed(character("Climbing 5"), "Climbing", difficulty=15),
    "ties": lambda: unopposed(character(), "Climbing", system=with_ties_succeeding()),
    "stat": lambda: unopposed(character(), "strength", number=2),
    "clumsy": lambda: unopposed(
        character("Climbing 5", "Clumsy, Very Lucky (fumble saves)"), "Climbing"
    ),
    "unlucky": lambda: unopposed(
        character("Climbing 3", "Deft, Very Unlucky (Climbing)"), "Climbing"
    ),
    # So hard that few of the 400 first stages go on to the 400 of the second.
    "opposed": lambda: opposed(
        character("Stealth 3"), "Stealth", difficulty=26, their_rating=28, their_level=1
    ),
    "appeal": lambda: opposed(character("Persuasion 2"), "Persuasion", number=2),
}


@pytest.mark.parametrize("kind", CHECKS)
def test_the_odds_are_those_of_rolling_every_possible_die(kind):
    check = CHECKS[kind]()
    odds = check.odds()
    assert (odds.success, odds.fumble) == by_rolling_everything(check)


def test_equal_rating_and_difficulty_is_a_little_under_even():
    odds = unopposed(character("Climbing 2"), "Climbing", difficulty=10).odds()
    assert odds.success == Fraction(475, 1000)


def test_an_expert_at_a_trivial_task_still_fails_one_time_in_twenty():
    odds = unopposed(character("Climbing 6"), "Climbing", difficulty=0, modifier=12).odds()
    assert (odds.success, odds.fumble) == (Fraction(95, 100), Fraction(35, 1000))


def test_the_first_stage_against_an_opponent_can_be_certain():
    odds = opposed(character("Stealth 12"), "Stealth", difficulty=0).odds()
    assert (odds.unaided, odds.fumble) == (1, 0)


numbers = st.integers(-5, 35)
lucks = st.sampled_from([-1, 0, 1])
ties = st.sampled_from([0, 1])
rollers = st.builds(
    Roller,
    name=st.just("Garth"),
    label=st.just("Skill"),
    rating=numbers.map(lambda number: value("Rating", number)),
    level=st.integers(0, 24),
    reaction=st.booleans(),
    luck=lucks,
    fumbles_on=st.integers(0, 4),
    save_bonus=st.integers(0, 3),
    save_luck=lucks,
)


def twice(die, luck):
    return {0: die, 1: icepool.highest(die, die), -1: icepool.lowest(die, die)}[luck]


def added(roller):
    return roller.rating.total + (2 @ d6 if roller.reaction else icepool.Die([0]))


def total(roller):
    return twice(d20, roller.luck) + added(roller)


def chance(event):
    return event.probability(True)


@given(rollers, numbers, st.integers(1, 3), ties)
def test_unopposed_odds_agree_with_icepool(actor, difficulty, attempt, needed):
    rest = added(actor) - (d20 + difficulty + 5 * (attempt - 1))
    natural = twice(d20, actor.luck)
    wins = natural.map(lambda face: face > actor.fumbles_on and rest + face >= needed)
    unsaved = twice(d10, -actor.save_luck) > actor.level // 2 + actor.save_bonus
    odds = Unopposed(actor, value("Difficulty", difficulty), attempt, needed).odds()
    assert odds.success == chance(wins)
    assert odds.fumble == chance(natural <= actor.fumbles_on) * chance(unsaved)


@given(rollers, rollers, st.integers(0, 25), st.integers(1, 2), ties)
def test_opposed_odds_agree_with_icepool(actor, opponent, chosen, attempt, needed):
    difficulty = chosen + 10 * (attempt - 1)
    lead = [0, 4, 4, 4, 8, 8, 8, 12, 12, 12, 20][min(10, max(0, actor.level - opponent.level))]
    first = total(actor) - (d20 + difficulty)
    second = total(opponent) - (d20 + difficulty + lead)
    wins = first.map(lambda margin: margin >= needed and second < needed + 10 * (margin >= 10))
    odds = Opposed(actor, opponent, value("Chosen", chosen), attempt, needed).odds()
    assert (odds.success, odds.fumble) == (chance(wins), chance(first <= -10))
    assert odds.unaided == chance(first >= needed)


@given(rollers, rollers, st.integers(1, 2), ties)
def test_a_reaction_skills_odds_agree_with_icepool(actor, opponent, attempt, needed):
    margin = total(actor) - total(opponent) - 10 * (attempt - 1)
    odds = Appeal(actor, opponent, attempt, needed).odds()
    assert (odds.success, odds.fumble) == (chance(margin >= needed), chance(margin <= -10))
