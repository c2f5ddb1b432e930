"""Whatever a player tries, in whatever order, the rules hold."""

import random
from contextlib import suppress
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from characters import ledger
from characters.creation import services
from characters.creation.builders import builder_for
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from tests.characters.pages import fresh
from tests.rules.support import BOOK, PRIMARY
from tests.rules.systems.world_of_empire.creation.support import Maker

SEEDS = st.integers(0, 2**32)
# A smaller seed is no simpler a character.
UNSHRUNK = settings(deadline=None, phases=[Phase.reuse, Phase.generate])


class CountedDice(RandomDice):
    thrown = 0

    def roll(self, sides, side="actor"):
        self.thrown += 1
        return super().roll(sides)


def any_move(rng, state):
    owned = [*state.skills] or ["singing"]
    held = [*state.traits] or ["hardy"]
    about = {
        "take": [*BOOK.traits],
        **dict.fromkeys(("change", "drop", "raise"), held),
        "swap": PRIMARY,
        **dict.fromkeys(("arrange", "enrol", "leave"), (*BOOK.packages,)),
        **dict.fromkeys(("apply", "extras"), ("honan",)),
        **dict.fromkeys(("learn", "tutor"), (*BOOK.skills,)),
        **dict.fromkeys(("roll", "take_back"), owned),
        **dict.fromkeys(("reroll", "origins", "bank", "qualify"), ("",)),
    }
    verb = rng.choice([*about, *["take"] * 6, *["enrol"] * 3])
    if rng.random() < 0.25:
        keys = ("random_attribute", "random_negative", "unusual_background", "exotic_background")
        return f"take:{rng.choice([*keys, 'good_tutor'])}"
    return f"{verb}:{rng.choice(about[verb])}"


def any_answer(rng, question):
    values = [option.value for option in question.options]
    match question.kind:
        case "line" if not question.required and rng.random() < 0.5:
            return ""
        case "choice" | "line" if values:
            return rng.choice(values)
        case "several":
            return rng.sample(values, len(question.default) or rng.randint(0, 2))
        case "number":
            return rng.randint(question.low, min(question.high, 12))
        case "switch":
            return rng.random() < 0.7
    return question.default or "Singing"


def assert_within_budget(builder):
    budgets = {budget.name: budget for budget in builder.budgets}
    assert all(budget.amount >= 0 for budget in budgets.values())
    assert budgets["Negatives"].amount <= 40
    assert [problem.text for problem in builder.problems if problem.kind == "illegal"] == []


def dice_paid(made):
    return sum(paid.get("dice", 0) for paid in made.draft.get("paid", {}).values())


@pytest.mark.slow
@settings(UNSHRUNK, max_examples=25)
@given(SEEDS)
def test_no_order_of_moves_overdraws_a_budget_or_takes_back_a_die(seed):
    rng, dice, made = random.Random(seed), CountedDice(seed), Maker()
    made.keep(made.builder().operation("roll_stats").perform({}, dice))
    for turn in range(60):
        move = any_move(rng, made.state)
        if turn < 25 and move.startswith(("learn", "roll", "qualify", "bank")):
            continue
        thrown, paid = dice.thrown, dice_paid(made)
        try:
            operation = made.builder().operation(move)
            made.keep(
                operation.perform(
                    {question.key: any_answer(rng, question) for question in operation.inputs}, dice
                )
            )
        except Refusal:
            assert dice.thrown == thrown
        else:
            assert_within_budget(made.builder())
            assert dice_paid(made) >= paid
    for step in made.builder().steps:
        made.builder().page(step)


@pytest.mark.slow
@settings(UNSHRUNK, max_examples=5, suppress_health_check=list(HealthCheck))
@given(seed=SEEDS)
def test_a_random_character_is_finished_legally_and_equals_its_ledger(table, seed):
    rng, dice = random.Random(seed), RandomDice(seed)
    character = services.start(table.dm, uuid4(), name="Anyone").entries.get().character

    def builder():
        return builder_for(table.campaign, fresh(character), by_dm=False)

    def make(move, answers):
        services.move(table.dm, uuid4(), character=character, move=move, answers=answers, dice=dice)

    make("roll_stats", {})
    for _ in range(20):
        with suppress(Refusal):
            move = any_move(rng, fresh(character).state)
            make(
                move,
                {
                    question.key: any_answer(rng, question)
                    for question in builder().operation(move).inputs
                },
            )
    make("origins", {"mortal_fear": "Fire"})
    with suppress(Refusal):
        make("fill", {})
    assert_within_budget(builder())
    assert [problem.text for problem in builder().problems if problem.blocks] == []
    assert fresh(character).state == ledger.replay(character.entries.order_by("pk"))


@pytest.mark.parametrize("package", [*BOOK.packages, ""])
def test_a_generated_npc_is_legal_and_equals_its_ledger(table, package):
    act = services.generate(table.dm, uuid4(), name="Hob", package=package, dice=RandomDice(7))
    npc = fresh(act.entries.first().character)
    builder = builder_for(table.campaign, npc, by_dm=False)
    assert_within_budget(builder)
    assert [problem.text for problem in builder.problems if problem.blocks] == []
    assert [*npc.draft.get("packages", [""])] == [package]
    assert npc.state == ledger.replay(npc.entries.order_by("pk"))
    assert (npc.is_npc, npc.in_play) == (True, True)


def test_a_package_that_house_rules_put_out_of_reach_is_refused():
    with pytest.raises(Refusal, match="out of reach"):
        Maker(stat_dice="d10").builder().generate("honan", RandomDice(1))
