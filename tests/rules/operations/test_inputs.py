import pytest

from rules.errors import Refusal
from rules.operations.inputs import Input, Option, accepted, with_defaults

HOURS = Input("hours", "Hours", "number", 2, low=1, high=6)
NAME = Input("name", "Name", required=True)
LIT = Input("lit", "Lit", "switch")
WICK = Input.choice("wick", "Wick", {"flax": "Flax", "wool": "Wool"})
OILS = Input("oils", "Oils", "several", options=[Option("fish", "Fish"), Option("nut", "Nut")])


def test_an_input_that_is_left_out_takes_its_default_and_a_stray_answer_is_dropped():
    found = accepted([HOURS, LIT, WICK, OILS], {"colour": "red"})
    assert found == {"hours": 2, "lit": False, "wick": "flax", "oils": ()}


def test_a_blank_is_an_answer_of_its_own():
    shade = Input.choice("shade", "Shade", {"red": "Red", "": "None"})
    assert accepted([HOURS, shade], {"hours": None, "shade": ""}) == {"hours": None, "shade": ""}


def test_zero_is_not_a_blank():
    assert Input("n", "N", "number", 5, required=True).accept(0) == 0


def test_what_is_ticked_twice_counts_once():
    assert OILS.accept(["nut", "fish", "nut"]) == ["nut", "fish"]


@pytest.mark.parametrize(
    ("question", "answer", "message"),
    [
        (HOURS, 0, "Hours must be from 1 to 6."),
        (HOURS, 7, "Hours must be from 1 to 6."),
        (HOURS, "3", "Hours should be a whole number."),
        (HOURS, True, "Hours should be a whole number."),
        (LIT, 1, "Lit should be true or false."),
        (NAME, "", "Name needs an answer."),
        (NAME, 3, "Name should be text."),
        (WICK, "", "Wick needs an answer."),
        (WICK, "silk", "That is not one of the choices."),
        (OILS, ["nut", "whale"], "That is not one of the choices."),
    ],
)
def test_an_answer_that_does_not_fit_is_refused_beside_its_field(question, answer, message):
    with pytest.raises(Refusal) as caught:
        accepted([question], {question.key: answer})
    assert (caught.value.message, caught.value.field) == (message, question.key)


def test_a_lines_options_are_only_suggestions():
    assert Input("fear", "Fear", options=[Option("fire", "fire")]).accept("geese") == "geese"


def test_defaults_can_be_filled_in_without_checking():
    assert with_defaults([HOURS, NAME], {"hours": 99}) == {"hours": 99, "name": ""}
