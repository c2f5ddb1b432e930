"""Random walks through each game's builder: there is always a way on, and the sheet adds up."""

import random
from contextlib import suppress
from copy import copy

import pytest

from rules.catalogue.house_rules import HouseRules
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from rules.systems import GAMES, with_house_rules
from tests.rules.systems.world_of_empire.creation.support import Maker, applicant
from tests.rules.systems.world_of_empire.creation.test_random_characters import any_answer, any_move

PRICED = HouseRules(
    traits={
        "house_keen": {"name": "Keen", "kind": "positive", "costs": [2, 5]},
        "house_stout": {"name": "Stout", "kind": "positive", "costs": [2], "per_point": 4},
        "house_timid": {"name": "Timid", "kind": "negative", "costs": [3, 9]},
    }
)
"""These games ship with no trait that has a price."""
HONAN = ("apply:honan", "enrol:honan", "qualify", "take:code_of_honor", "take:vain", "take:lazy")
SPENDING = (
    "fill", "bank", "qualify", "learn:archery", "learn:acrobat", "learn:ambush", "learn:acting",
    "learn:personal_training_willpower", "enrol:militia", "take:vain", "take:code_of_honor",
)  # fmt: skip


class PoorDice(RandomDice):
    """A third of them show 1, which fails a skill die."""

    def roll(self, sides, side="actor"):
        return 1 if super().roll(3) == 1 else super().roll(sides)


def attempt(made, move, dice, rng=None, **answers):
    """Whether the move was made: with random answers, or else with the usual ones."""
    with suppress(Refusal):
        operation = made.builder().operation(move)
        if rng:
            answers = {question.key: any_answer(rng, question) for question in operation.inputs}
        made.keep(operation.perform(answers, dice))
        return True
    return False


def totals_on_the_sheet(made):
    """Added up from the lines that a reader sees."""
    sheet = made.system.sheet(made.state)
    lines = [(line.trait.kind, line.points.total) for line in sheet.traits]
    lines += [(payment.kind, payment.points) for payment in sheet.other_payments]
    return [sum(n for kind, n in lines if kind == wanted) for wanted in ("positive", "negative")]


def assert_no_fee_is_wasted(made):
    """Whoever has paid, and has neither failed three times nor given up, can still be a Honan."""
    paid = made.draft.get("applications", {}).get("honan")
    if not paid or paid.get("given_up") or "honan" in made.draft.get("packages", {}):
        return
    if paid.get("admitted") or paid["tries"] < 3:
        assert any("Honan Training" in text for text in made.to_do)
        trial = copy(made)
        trial.log = []
        if not paid.get("admitted"):
            trial.do("apply:honan", 20, 1)
        assert "honan" in trial.do("enrol:honan").draft["packages"]


def remedies(blocking):
    if any(problem.step == "origins" for problem in blocking):
        yield "origins", {"mortal_fear": "Fire", "race": "Human"}
    yield from ((problem.remedy.value, {}) for problem in blocking if problem.remedy)


def finish(made, dice, mending):
    """As a player can: with no waiver, and without starting again."""
    for _ in range(60):
        if not (blocking := [problem for problem in made.builder().problems if problem.blocks]):
            return
        assert any(attempt(made, move, dice, **said) for move, said in mending(blocking)), blocking
    pytest.fail(f"The builder goes round in circles: {made.to_do}")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_a_world_of_empire_character_can_always_be_finished(seed):
    rng, dice = random.Random(seed), PoorDice(seed)
    made = applicant() if seed % 2 else Maker()
    attempt(made, "roll_stats", dice)
    for turn in range(45):
        move = rng.choice(HONAN) if seed % 2 and turn % 3 == 2 else any_move(rng, made.state)
        if turn < 15 and move.startswith(("learn", "roll", "bank")):
            continue
        if not attempt(made, move, dice, rng):
            continue
        assert_no_fee_is_wasted(made)
        spent, gained = totals_on_the_sheet(made)
        assert gained == made.budget("Negatives")
        assert made.draft["pool"] + gained - spent == made.attribute_points

    finish(made, dice, remedies)


@pytest.mark.slow
@pytest.mark.parametrize("faces", [(20, 1), (1, 20)], ids=["let in", "turned away"])
@pytest.mark.parametrize("seed", range(6))
def test_no_move_after_a_fee_closes_the_package(seed, faces):
    rng, dice = random.Random(seed), PoorDice(seed)
    made = applicant({"skill_budget": rng.choice(["181", "225"])}).do("apply:honan", *faces)
    for turn in range(30):
        move = rng.choice(SPENDING[turn < 20 :]) if turn % 2 else any_move(rng, made.state)
        if attempt(made, move, dice, rng):
            assert_no_fee_is_wasted(made)
    finish(made, dice, remedies)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [game for game in GAMES if game != "world-of-empire"])
def test_a_character_of_another_game_can_always_be_finished(game, seed):
    rng, dice, made = random.Random(seed), RandomDice(seed), Maker()
    made.system = with_house_rules(game, PRICED.model_dump_json())
    book = made.system.rulebook
    attempt(made, "roll_stats", dice)

    def operations():
        return sorted(made.builder().page("background")["open"])

    for _ in range(50):
        about = {
            "take": [*book.traits],
            "drop": [*made.state.traits],
            "deed": operations(),
            "lower": [*made.state.skills],
            **dict.fromkeys(("set", "raise"), (*book.skills,)),
            **dict.fromkeys(("type_stats", "details", "fill"), ("",)),
        }
        verb = rng.choice([verb for verb, choices in about.items() if choices])
        attempt(made, f"{verb}:{rng.choice(about[verb])}", dice, rng)
        spent, gained = totals_on_the_sheet(made)
        on_skills = sum(map(sum, made.draft.get("levels", {}).values()))
        [budget] = made.builder().budgets
        assert budget.of - on_skills - spent + gained == budget.amount

    def mending(blocking):
        yield from ((problem.remedy.value, {}) for problem in blocking if problem.remedy)
        moves = [(f"deed:{key}", {}) for key in operations()]
        moves += [("deed:free-slot", {"skill": id_}) for id_ in made.state.skills]
        moves += [(f"set:{id_}", {"level": 0}) for id_ in made.state.skills]
        yield from rng.sample(moves, len(moves))

    finish(made, dice, mending)
