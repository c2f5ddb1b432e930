"""The chance of each difficulty, against counting every fall of the dice."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from characters.models import Roll
from rules.values import percent
from tests.characters.pages import url, visit
from tests.factories import make_character
from tests.rules.support import character, opposed, with_ties_succeeding
from tests.table.rolls.support import pick, refigured

D20 = range(1, 21)
AHEAD = [0, 4, 4, 4, 8, 8, 8, 12, 12, 12, 20]
"""What a lead of so many levels adds to the opponent's difficulty."""


def counted(rating, difficulty, theirs, lead, *, faces=D20, needed=1):
    firsts = Counter(face + rating - die - difficulty for face, die in product(faces, D20))
    seconds = [face + theirs - die - difficulty for face, die in product(D20, D20)]
    ahead = AHEAD[min(10, max(0, lead))]
    wins = sum(
        ways * sum(second - ahead - 10 * (first >= 10) < needed for second in seconds)
        for first, ways in firsts.items()
        if first >= needed
    )
    return Fraction(wins, firsts.total() * len(seconds))


def shown(page):
    found = re.findall(r'id="difficulty-(\d+)".*?</b> ([^<]+)', page.html)
    return {int(difficulty): chance for difficulty, chance in found}


def expected(theirs, lead, rating=13):
    return {n: percent(counted(rating, n, theirs, lead)) for n in range(rating + 21)}


@pytest.fixture
def reuben(table):
    """Attentiveness 19 + 2 × 2 = 23."""
    stats = {"intuition": 38, "willpower": 38}
    return make_character(table.other, "Reuben", skills="Attentiveness 2", stats=stats)


@pytest.mark.parametrize(
    ("traits", "answers", "counting"),
    [
        ("", {"their_rating": 26, "their_level": 4}, {}),
        ("", {"their_rating": -3, "their_level": 0, "difficulty": 70}, {}),
        ("", {"their_rating": 15, "their_level": 1, "modifier": -20}, {}),
        ("", {"their_rating": 18, "their_level": 2, "ties": True}, {"needed": 0}),
        (
            "Very Lucky (Pick Pockets)",
            {"their_rating": 20, "their_level": 9},
            {"faces": [max(pair) for pair in product(D20, D20)]},
        ),
    ],
)
def test_every_chance_equals_brute_force(traits, answers, counting):
    system = {"system": with_ties_succeeding()} if answers.get("ties") else {}
    thief = character("Pick Pockets 5", traits, dexterity=14)
    chances = opposed(thief, "Pick Pockets", **answers, **system).odds().dilemma.chances()
    rating, lead = 17 + answers.get("modifier", 0), 5 - answers["their_level"]
    assert list(chances) == list(range(len(chances)))
    for difficulty in range(45):
        exact = counted(rating, difficulty, answers["their_rating"], lead, **counting)
        assert chances.get(difficulty, 0) == exact


def test_the_chart_follows_what_is_typed_of_a_stranger_and_marks_the_best(table, garth):
    page = pick(table.player, garth, opposed=1)
    assert shown(page) == expected(10, 3)
    chart = refigured(page, their_rating=26, their_level=4, difficulty=5)
    assert shown(chart) == expected(26, -1)
    best = max(range(34), key=lambda difficulty: counted(13, difficulty, 26, -1))
    assert f"Take {best}" in chart.text
    assert f"At 5: {percent(counted(13, 5, 26, -1))}" in chart.text
    assert "none better" in refigured(page, their_rating=26, their_level=4, difficulty=best).text


def test_an_open_sheet_fills_in_the_guess_which_can_then_be_changed(table, garth, reuben):
    page = refigured(pick(table.player, garth, opposed=1), htmx=False, opponent=reuben.pk)
    _, values = page.form(page.path.removesuffix("odds/"))
    assert (values["guess-their_rating"], values["guess-their_level"]) == ("23", "2")
    assert shown(page) == expected(23, 1)
    guessed = refigured(page, **{"guess-their_rating": "−2", "guess-their_level": 7})
    assert shown(guessed) == expected(-2, -4)
    assert "guess-their_rating" not in guessed.html
    # Another answer is another rating, so the guess starts again: untrained Climbing is 6 − 2.
    assert 'name="guess-their_rating" value="4"' in refigured(page, resists="skill:climbing").html


def test_a_private_sheet_is_not_in_the_chart(table, garth, reuben, private_sheets):
    page = refigured(pick(table.player, garth, opposed=1), htmx=False, opponent=reuben.pk)
    assert shown(page) == expected(10, 3)
    assert not re.search(r'name="guess-[^>]*value="[^"]*(?<=[":])23\b', page.html)
    assert shown(refigured(page, **{"guess-their_rating": 30})) == expected(30, 3)


@pytest.mark.parametrize(("typed", "said"), [("high", "whole number"), ("", "Guess each number")])
def test_a_bad_guess_is_explained_and_leaves_the_odds_alone(table, garth, reuben, typed, said):
    page = refigured(pick(table.player, garth, opposed=1), htmx=False, opponent=reuben.pk)
    answer = refigured(page, **{"guess-their_rating": typed})
    assert said in answer.text
    assert f"{percent(counted(13, 10, 23, 1))} to succeed" in answer.text
    assert not shown(answer)
    assert not Roll.objects.exists()


def test_a_hopeless_roll_has_no_best(table, garth):
    text = refigured(pick(table.player, garth, opposed=1), modifier=-99, difficulty=500).text
    assert "At 500: 0%. No difficulty gives you a chance." in text


@pytest.mark.parametrize(
    ("what", "query", "charted"),
    [
        ("skill:ambush", {}, True),
        ("skill:pick_pockets", {}, False),
        ("skill:persuasion", {"opposed": 1}, False),
        ("skill:strike_from_behind", {}, False),
    ],
)
def test_only_a_chosen_difficulty_against_someone_has_a_chart(table, garth, what, query, charted):
    page = visit(table.player, url("rolls:roll", garth, what, **query))
    assert "Roll" in page.text
    assert bool(shown(page)) == charted


def test_an_absurd_rating_draws_only_the_difficulties_round_the_best(table, garth):
    page = refigured(pick(table.player, garth, opposed=1), modifier=900, their_rating=500)
    # 20 + 500 only ties with 1 + 505, 10 for a good first stage and 4 for the lead.
    assert "Take 505" in page.text
    assert list(shown(page)) == list(range(455, 555))
