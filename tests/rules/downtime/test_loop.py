"""The day loop, stepped from outside as an advance steps it."""

import pytest

from rules.character.state import MAX_MONEY, Condition
from rules.downtime.day import Day
from rules.downtime.diary import Stop
from rules.downtime.loop import DayHooks, Downtime
from rules.downtime.plans import Lesson, PartyMember, Plan, Trainer
from rules.expressions.dice import FixedDice
from rules.formats import paper
from rules.operations.inputs import Input
from rules.systems import GAMES, get_system

every_game = pytest.mark.parametrize("key", GAMES)


def day(number):
    return Day(number, f"Day {number}")


def start(key, plan=None, faces=(), skills="", **changes):
    game = get_system(key)
    state = paper.read_skills(game, skills, game.average()).but(**changes)
    party = [PartyMember(1, "Ana", state, plan or Plan())]
    return game.downtime.start(party, "town", FixedDice(*faces))


class Recorder(DayHooks):
    def __init__(self, name, calls):
        self.name, self.calls = name, calls

    def begin_day(self, character, today):
        self.calls.append(f"begin {character.id}{self.name}")

    def pass_day(self, character, today):
        self.calls.append(f"pass {character.id}{self.name}")

    def end_day(self, character, today):
        self.calls.append(f"end {character.id}{self.name}")


def test_each_part_of_a_day_takes_characters_by_id_and_then_chapters_in_order():
    game, calls = get_system("the-game"), []
    downtime = Downtime(game, [Recorder("a", calls), Recorder("b", calls)])
    party = [PartyMember(id_, "Someone", game.average(), Plan()) for id_ in (2, 1)]
    downtime.start(party, "town", FixedDice()).pass_day(day(1))
    order = ("1a", "1b", "2a", "2b")
    assert calls == [f"{part} {who}" for part in ("begin", "pass", "end") for who in order]


@every_game
def test_wounds_heal_and_conditions_end_on_their_day(key):
    conditions = {"cut": Condition(name="Cut", heals_in=2), "hex": Condition(name="Hex", ends=3)}
    loop, left = start(key, conditions=conditions), []
    for number in (1, 2, 3):
        assert loop.pass_day(day(number)) == []
        left.append(sorted(loop.party[1].state.conditions))
    assert left == [["cut", "hex"], ["hex"], []]
    result = loop.finish()
    assert result.days == 3
    told = [(entry.day, entry.text) for entry in result.diaries[1].entries]
    assert told == [(2, "Cut healed"), (3, "Hex ended")]


@every_game
def test_money_that_changes_between_days_is_in_the_state_and_the_accounts(key):
    loop = start(key, money=10_00)
    loop.pass_day(day(1))
    loop.party[1].receive(-3_00, "Rations")
    assert loop.party[1].state.money == 7_00
    loop.pass_day(day(2))
    diary = loop.finish().diaries[1]
    assert (diary.state.money, diary.accounts) == (7_00, {"Rations": -3_00})


@every_game
def test_a_full_purse_takes_no_more(key):
    loop = start(key, money=MAX_MONEY - 1)
    loop.party[1].receive(5_00, "Profit")
    diary = loop.finish().diaries[1]
    assert (diary.state.money, diary.accounts) == (MAX_MONEY, {"Profit": 1})


def test_a_stop_is_returned_once_and_kept_for_the_result():
    loop = start("world-of-empire", Plan(habits={"upkeep_town": 1}))
    [unpaid] = loop.pass_day(day(1))
    assert loop.pass_day(day(2)) == []
    loop.party[1].stop("An ambush.")
    assert loop.finish().stops == [unpaid, Stop(1, "An ambush.")]


def test_a_state_set_between_days_keeps_the_points_earned_and_changes_the_next_roll():
    """The learning roll is for Reasoning or less, which is half of these stats."""
    plan = Plan(town=(Lesson(skill="singing", hours=1),))
    stats = get_system("world-of-empire").average().stats
    loop = start("world-of-empire", plan, (5, 5), "Singing 3", stats=dict.fromkeys(stats, 12))
    ana = loop.party[1]
    loop.pass_day(day(1))
    ana.state = ana.state.but(stats=dict.fromkeys(stats, 8))
    loop.pass_day(day(2))
    diary = loop.finish().diaries[1]
    rolls = [text for _, text in diary.dice]
    assert rolls == ["Singing: 5 for 6 or less, 1 point", "Singing: 5 for 4 or less, no point"]
    assert diary.state.skills["singing"].progress == 1


@pytest.mark.parametrize("key", ["world-of-empire", "percentile"])
def test_a_forecast_has_a_line_for_a_lesson_whose_skill_is_gone(key):
    game, teacher = get_system(key), Trainer(level=5)
    lessons = tuple(Lesson(skill=skill, hours=2, trainer=teacher) for skill in ("gone", "hunting"))
    party = [PartyMember(1, "Ana", game.average(), Plan(town=lessons))]
    gone, hunting = game.downtime.forecast(party, 1, "town").lessons
    assert (gone.hours, gone.warning) == (0, "The rules have no such skill.")
    assert (hunting.name, hunting.hours) == ("Hunting", 2)


def test_an_answer_that_no_longer_fits_its_habit_is_ignored():
    inputs = [Input(key, key, "number", 3, low=0, high=9) for key in ("a", "b", "c", "d")]
    plan = Plan(habits={"a": 7, "b": 10, "c": "seven", "gone": 1})
    assert plan.answers(inputs) == {"a": 7, "b": 3, "c": 3, "d": 3}
