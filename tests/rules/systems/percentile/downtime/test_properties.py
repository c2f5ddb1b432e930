import tomllib

from hypothesis import given
from hypothesis import strategies as st

from rules.expressions.dice import RandomDice
from tests.rules.systems.percentile.downtime.support import (
    days,
    do,
    lesson,
    party_member,
    person,
    roll,
)
from tests.rules.systems.percentile.support import GAME, ruled

KEYS = [s["key"] for s in tomllib.loads((GAME.data / "downtime.toml").read_text())["settings"]]


def extremes(key):
    setting = GAME.rulebook.settings[key]
    ends = [True, False] if isinstance(setting.value, bool) else [setting.low, setting.high]
    return st.sampled_from([setting.value, *ends])


HOUSE_RULES = st.fixed_dictionaries({key: extremes(key) for key in KEYS})


def busy(game):
    """Two characters' sheets, with some of everything that the days move."""
    state = person("Hunting 20\nAnimal Training 40\nTracking 60", money=50_00)
    state = do(state, "join-guild", game=game, name="Lodge", skill="Hunting", flat="4", share=10)
    state = do(state, "note-trail", game=game, name="A boar")
    state = roll(state, "trick:new", 35, game=game, animal="Rex")[1]
    return {1: state, 2: person("Hunting 60\nInstruction 30")}


def party(states):
    lessons = lesson(5, target=30, character=2), lesson(3, "climb", level=40, teaching=30, fee=50)
    student = party_member(1, states[1], *lessons, habits={"profit_lodge": 1})
    return [student, party_member(2, states[2])]


def after(game, states, spans, seed):
    """The sheets after some advances, each of which goes on after a stop."""
    dice, first = RandomDice(seed), 1
    for span in spans:
        last = first + span
        while first < last:
            result = game.downtime.pass_days(party(states), days(last - first, first), "town", dice)
            states = {id_: diary.state for id_, diary in result.diaries.items()}
            first += result.days
    return states


@given(HOUSE_RULES, st.integers(1, 69), st.integers(0, 1000))
def test_under_any_house_rules_two_advances_come_to_the_same_as_one(settings, cut, seed):
    game = ruled(**settings)
    states = busy(game)
    assert len(game.downtime.forecast(party(states), 1, "town").lessons) == 2
    whole = after(game, states, [70], seed)
    assert after(game, states, [cut, 70 - cut], seed) == whole
    assert game.sheet(whole[1]).state.money >= 0
