from pathlib import Path

import pytest
from django.core.management import CommandError

from rules.errors import Refusal

RANGER = Path(__file__).with_name("ranger.json")


def test_it_gives_the_total_and_every_face_in_order(ask):
    answer = ask("roll", "4d6kh3 + d4!", "--dice", "4,4,1,6,4,2")
    assert (answer["total"], answer["dice"]) == (20, [4, 4, 1, 6, 4, 2])
    assert answer["kept"] == [True, True, False, True, True, True]


def test_without_faces_it_rolls(ask):
    answer = ask("roll", "200d6")
    assert set(answer["dice"]) == {1, 2, 3, 4, 5, 6}
    assert answer["total"] == sum(answer["dice"])


@pytest.mark.parametrize(
    "words", [["-d4+1"], ["-1d4", "+", "1"], ["1", "-d4"], ["1", "-", "d4"], ["-(d4-1)"], ["−d4+1"]]
)
def test_an_expression_may_start_with_a_minus_or_come_in_several_words(ask, words):
    assert ask("roll", *words, "--dice", "3")["total"] == -2


def test_it_shows_a_person_the_working(say):
    assert say("roll", "2D6-9 # fall", "--dice", "4, 1") == "fall: 2d6 [4, 1] − 9 = −4\n"


def test_names_come_from_a_character_file(ask):
    rating = ask("sheet", RANGER)["skills"]["Wilderness Stealth"]["rating"]
    answer = ask("roll", "d20 + wilderness stealth", "--character", RANGER, "--dice", "7")
    assert answer["total"] == 7 + rating


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["2d6", "--dice", "4"], "more dice: the next is a d6"),
        (["2d6", "--dice", ""], "more dice"),
        (["2d6", "--dice", "4,4,1"], "fewer dice: 2, not 3"),
        (["2d6", "--dice", "4,7"], "A d6 cannot show 7"),
        (["2d6", "--dice", "4,x"], "“x” is not the face"),
        (["2d6", "3"], "character 5, “3”"),
        (["d20+Stealth"], "needs a character"),
        (["2d6", "--jsno"], "unrecognized"),
    ],
)
def test_what_is_wrong_is_refused(say, words, complaint):
    with pytest.raises((Refusal, CommandError), match=complaint):
        say("roll", *words)
