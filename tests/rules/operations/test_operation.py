from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from rules.operations.inputs import Input, LazyInputs
from rules.operations.operation import Operation, Preview

REST = Operation(
    "rest",
    "Rest",
    lambda context: (context.answers["hours"] * context.dice.roll(6), context.today),
    [Input("hours", "Hours", "number", 8, low=1, high=24)],
)


def test_the_effect_gets_checked_answers_the_dice_and_the_day():
    assert REST.perform({}, FixedDice(3), today=40) == (24, 40)
    assert REST.perform({"hours": 2}, FixedDice(5)) == (10, 0)


def test_the_label_serves_as_the_title_unless_there_is_one():
    assert (REST.title, replace(REST, title="Take a rest").title) == ("Rest", "Take a rest")


@pytest.mark.parametrize(
    ("operation", "answers", "message"),
    [
        (REST, {"hours": 25}, "from 1 to 24"),
        (replace(REST, dm_only=True), {}, "Only a DM"),
        (replace(REST, obstacle="Not under water."), {}, "Not under water"),
    ],
)
def test_it_refuses_before_any_die_is_thrown(operation, answers, message):
    dice = FixedDice(3)
    with pytest.raises(Refusal, match=message):
        operation.perform(answers, dice)
    assert dice.left


def test_a_dm_may_do_what_is_for_dms_but_not_what_is_impossible():
    assert replace(REST, dm_only=True).perform({}, FixedDice(1), by_dm=True) == (8, 0)
    with pytest.raises(Refusal, match="Not now"):
        replace(REST, obstacle="Not now.").perform({}, FixedDice(1), by_dm=True)


def test_a_preview_has_the_defaults_and_the_target_unless_there_is_an_obstacle():
    resting = replace(REST, forecast=lambda answers, at: Preview(f"{answers['hours']} by {at}"))
    assert (resting.preview({}, "Kel").terms, REST.preview({})) == ("8 by Kel", Preview())
    with pytest.raises(Refusal, match="Not now"):
        replace(resting, obstacle="Not now.").preview({})


def test_lazy_inputs_are_worked_out_once_and_only_when_needed():
    calls = []
    lazy = replace(REST, inputs=LazyInputs(lambda: calls.append(1) or REST.inputs))
    assert not calls
    assert [lazy.perform({}, FixedDice(face)) for face in (1, 2)] == [(8, 0), (16, 0)]
    assert calls == [1]
