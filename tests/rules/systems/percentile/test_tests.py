"""The test itself: margins, helpers, opponents, exact rolls and their odds."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.expressions.physical import opening_dice
from tests.rules.systems.percentile.support import after, check, rolled, ruled, someone

FACES = range(1, 101)


def passes(chance, face):
    return face <= chance and face != 100


def margin(chance, face):
    return chance - face if passes(chance, face) else 0


@pytest.mark.parametrize(
    ("face", "headline"), [(1, "Made by 39"), (40, "Made exactly"), (41, "Missed by 1")]
)
def test_the_margin_is_the_chance_less_the_roll(face, headline):
    sailor = someone("Sailing 35", intelligence_modifier=5)
    assert rolled(check(sailor, "sailing"), face).headline == headline


def test_a_chance_may_pass_100_but_a_natural_100_fails():
    test = check(someone("Sailing 90"), "sailing", modifier=40)
    assert rolled(test, 5).headline == "Made by 125"
    assert rolled(test, 100).result == "failure"
    assert test.odds().success == Fraction(99, 100)
    lenient = check(someone("Sailing 90"), "sailing", game=ruled(hundred_fails=False), modifier=40)
    assert lenient.odds().success == 1


def test_an_attribute_is_its_own_chance():
    stubborn = someone(willpower=62, willpower_modifier=9)
    assert check(stubborn, "stat:willpower").odds().success == Fraction(62, 100)
    halved = check(stubborn, "stat:willpower", game=ruled(attribute_chance="attribute / 2"))
    assert (halved.rating.total, halved.rating.parts[-1].house_rule) == (31, True)
    assert not rolled(check(stubborn, "stat:willpower"), 62).difference


def test_an_exact_roll_raises_the_skill_and_its_attribute():
    sailor = someone("Sailing 35")
    state = after(sailor, rolled(check(sailor, "sailing", weather=-10), 25).difference).state
    assert (state.skills["sailing"].level, state.stats["intelligence"]) == (36, 51)
    assert not rolled(check(sailor, "sailing", weather=-10), 35).difference


def test_an_exact_roll_stops_at_99_and_teaches_no_nameless_specialty():
    assert not rolled(check(someone("Sailing 99", intelligence=99), "sailing"), 99).difference
    walker = someone(agility_modifier=5)
    assert not after(walker, rolled(check(walker, "ride"), 5).difference).state.skills


def test_an_exact_roll_teaches_a_helper_and_an_opponent_too():
    dancer, other = someone("Dance 30, Seduction 40"), someone("Dance 20", "Brutus")
    outcome = rolled(check(dancer, "dance", other, help_seduction=True), 40, 10, 20)
    assert after(dancer, outcome.difference).state.skills["seduction"].level == 41
    assert after(other, outcome.theirs).state.skills["dance"].level == 21
    assert outcome.telling == outcome.consequences[-1:]


def test_a_helper_adds_its_margin_and_a_failed_one_takes_nothing():
    test = check(someone("Dodge 30, Acrobatics 40"), "dodge", help_acrobatics=True)
    assert rolled(test, 15, 50).headline == "Made by 5"
    assert rolled(test, 90, 29).headline == "Made by 1"
    assert opening_dice(test.roll) == (100, 100)
    wins = sum(passes(30 + margin(40, a), b) for a, b in product(FACES, FACES))
    assert test.odds().success == Fraction(wins, 10_000)


def test_equal_margins_go_to_the_defender():
    singer = someone("Singing 40")
    assert rolled(check(singer, "singing", 30), 30, 20).result == "failure"
    lenient = ruled(defender_wins_ties=False)
    assert rolled(check(singer, "singing", 30, game=lenient), 30, 20).result == "success"


WINS = {
    "singing": lambda own, a, theirs, b: passes(own, a) and margin(own, a) > margin(theirs, b),
    "negotiation": lambda own, a, theirs, b: margin(own, a) > margin(theirs, b),
    "acting": lambda own, a, theirs, b: passes(own, a) and margin(theirs, b) <= margin(own, a),
    "stealth": lambda own, a, theirs, b: not passes(theirs - margin(own, a), b),
    "perception": lambda own, a, theirs, b: passes(own - margin(theirs, b), a),
    "pick_pockets": lambda own, a, theirs, b: (
        passes(own, a) and not passes(theirs - margin(own, a), b)
    ),
    "interrogation": lambda own, a, theirs, b: b > 5 and margin(own, a) - margin(theirs, b) >= 10,
}


@pytest.mark.parametrize("skill", WINS)
@pytest.mark.parametrize(("own", "theirs"), [(45, 30), (120, 105), (20, 3), (0, 50)])
def test_a_contests_odds_and_results_are_those_of_the_text(skill, own, theirs):
    test, wins = check(someone(), skill, theirs, modifier=own), WINS[skill]
    count = sum(wins(own, a, theirs, b) for a, b in product(FACES, FACES))
    assert test.odds().success == Fraction(count, 10_000)
    for a, b in product([1, 15, 16, 20, 21, 45, 100], [1, 3, 5, 6, 30, 31, 100]):
        assert (test.roll(Loaded(a, b)).result == "success") == wins(own, a, theirs, b)


class Loaded:
    def __init__(self, own, theirs):
        self.faces = {"actor": own, "opponent": theirs}

    def roll(self, sides, side="actor"):
        return self.faces[side]


def test_the_odds_with_three_helpers_are_exact():
    asker = someone("Interrogation 30, Herbalism 25, Seduction 40, Torture 55")
    helps = {"help_herbalism": True, "help_seduction": True, "help_torture": True}
    lent = [icepool.d100.map(lambda face, c=chance: margin(c, face)) for chance in (25, 40, 55)]
    own = icepool.map(margin, 30 + lent[0] + lent[1] + lent[2], icepool.d100)
    wins = icepool.map(lambda m, face: face > 5 and m - margin(50, face) >= 10, own, icepool.d100)
    odds = check(asker, "interrogation", someone(name="Brutus"), **helps).odds()
    assert odds.success == wins.probability(True)


def test_the_defenders_helper_counts_in_the_odds():
    fencer, tumbler = someone("Melee Weapons (Sword) 50"), someone("Dodge 20, Acrobatics 35", "Pip")
    lent = icepool.d100.map(lambda face: margin(35, face))
    theirs = icepool.map(margin, 20 + lent, icepool.d100)
    wins = icepool.d100.map(lambda face: margin(50, face)) > theirs
    test = check(fencer, "melee_weapons:sword", tumbler, guard_acrobatics=True)
    assert test.odds().success == wins.probability(True)
    assert rolled(test, 30, 5, 25).headline == "Stopped by Dodge"
