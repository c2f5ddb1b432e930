"""One side's dice: a test, and the helping tests whose margins are added to its chance."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rules.checks.under import Result, Test
from rules.expressions.dice import Dice
from rules.values import Part

Margin = int | None
"""None for a failure."""
Spread = Mapping[Margin, int]
"""In how many equally likely ways each margin comes about."""


def shifted(test: Test, *parts: Part) -> Test:
    return replace(test, target=test.target.plus(*parts))


@lru_cache(maxsize=512)
def _spread(chances: tuple[int, ...], sides: int, top_fails: bool) -> Spread:
    """The margins of a test at the last of `chances`, helped by tests at all the others."""
    *helpers, own = chances
    bonuses = Counter({0: 1})
    for helper in helpers:
        margins, earlier, bonuses = _spread((helper,), sides, top_fails), bonuses, Counter()
        for bonus, ways in earlier.items():
            for margin, more in margins.items():
                bonuses[bonus + (margin or 0)] += ways * more
    spread = Counter[Margin]()
    for bonus, ways in bonuses.items():
        passing = max(0, min(own + bonus, sides - top_fails))
        spread[None] += ways * (sides - passing)
        for face in range(1, passing + 1):
            spread[own + bonus - face] += ways
    return spread


@dataclass(frozen=True, slots=True)
class Aided:
    test: Test
    helpers: tuple[Test, ...] = ()
    """Tests that are rolled first, on a die of the same size. They have no helpers themselves."""

    @property
    def spread(self) -> Spread:
        chances = tuple(test.target.total for test in (*self.helpers, self.test))
        return _spread(chances, self.test.sides, self.test.top_fails)

    @property
    def ways(self) -> int:
        return int(self.test.sides ** (len(self.helpers) + 1))

    @property
    def chance(self) -> Fraction:
        return 1 - Fraction(self.spread[None], self.ways)

    def roll(self, dice: Dice) -> list[Result]:
        """The helpers' results, and last the test's own."""
        helped = [helper.roll(dice) for helper in self.helpers]
        lent = (Part(f"{result.test.label} margin", result.margin) for result in helped)
        return [*helped, shifted(self.test, *lent).roll(dice)]
