import random
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import comb

import icepool
import pytest

from rules.expressions.fairness import Spread, Verdict, chi_squared_tail, usual_counts


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (11.070, 5, 0.05),
        (23.209, 10, 0.01),
        (38.582, 19, 0.005),
    ],
)
def test_chi_squared_agrees_with_the_printed_tables(statistic, freedom, chance):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(("dice", "sides"), [(1, 20), (7, 2), (60, 6), (205, 20), (900, 4)])
def test_the_band_is_the_middle_of_the_exact_binomial(dice, sides):
    ways = (comb(dice, hits) * (sides - 1) ** (dice - hits) for hits in range(dice + 1))
    so_far = [Fraction(total, sides**dice) for total in accumulate(ways)]
    ends = [next(n for n, c in enumerate(so_far) if c >= Fraction(p, 40)) for p in (1, 39)]
    assert list(usual_counts(dice, 1 / sides)) == ends


def test_the_chance_of_a_mean_is_close_to_the_exact_one_at_the_fewest_dice():
    exact = 2 * (30 @ icepool.d6).probability(">=", 130)
    assert Spread(6, {4: 20, 5: 10}).chance_of_mean == pytest.approx(float(exact), rel=0.1)


@pytest.mark.parametrize(
    ("sides", "faces", "verdict"),
    [
        (20, {20: 29}, Verdict.TOO_FEW),
        (20, {20: 30}, Verdict.HIGH),
        (6, {1: 25, 2: 20, 6: 10}, Verdict.LOW),
        (6, {1: 30, 6: 30}, Verdict.UNEVEN),
        (6, dict.fromkeys(range(1, 7), 10), Verdict.FAIR),
    ],
)
def test_verdicts(sides, faces, verdict):
    assert Spread(sides, faces).verdict == verdict


@pytest.mark.parametrize(("sides", "dice"), [(6, 30), (20, 100), (37, 80)])
def test_fair_dice_are_doubted_about_once_in_a_hundred(sides, dice):
    source = random.Random(sides)
    runs = (Counter(source.choices(range(1, sides + 1), k=dice)) for _ in range(2000))
    assert 5 <= sum(Spread(sides, run).verdict != Verdict.FAIR for run in runs) <= 35


def test_a_large_die_is_counted_in_ranges_that_cover_every_face():
    bars = Spread(25, dict.fromkeys(range(1, 26), 2)).bars
    assert [bar.label for bar in bars[:2]] == ["1–2", "3–5"]
    assert all(bar.count == bar.expected for bar in bars)
    assert sum(bar.count for bar in bars) == 50
