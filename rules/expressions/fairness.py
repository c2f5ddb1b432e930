"""Whether a run of dice looks fair.

Two tests share the risk of a false alarm: the mean against the normal curve, which notices dice
that run high or low, and Pearson's chi-squared, which notices faces that come up too often.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise

FALSE_ALARMS = 0.01
FEWEST = 30
"""The fewest dice whose mean is close enough to normally distributed."""
FEWEST_EXPECTED = 5
"""The lowest expected count in a bar at which chi-squared can be trusted."""
MOST_BARS = 20
RANGES = 10
"""The number of bars for a die with more than `MOST_BARS` sides."""
BAND = 0.95


class Verdict(Enum):
    TOO_FEW = "too few"
    FAIR = "fair"
    HIGH = "high"
    LOW = "low"
    UNEVEN = "uneven"


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large, by the finite series for whole degrees."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(math.exp(p * math.log(half) - half - math.lgamma(p + 1)) for p in powers)
    return series + odd * math.erfc(math.sqrt(half))


def usual_counts(dice: int, chance: float) -> tuple[int, int]:
    """The central `BAND` of the binomial distribution: its 2.5% and 97.5% points."""
    reach = 8 * math.sqrt(dice * chance * (1 - chance)) + 8
    counts = range(max(0, int(dice * chance - reach)), dice + 1)
    tail, so_far, low = (1 - BAND) / 2, 0.0, None
    for count in counts:
        ways = math.lgamma(dice + 1) - math.lgamma(count + 1) - math.lgamma(dice - count + 1)
        so_far += math.exp(ways + count * math.log(chance) + (dice - count) * math.log1p(-chance))
        if low is None and so_far >= tail:
            low = count
        if so_far >= 1 - tail:
            break
    return low or 0, count


@dataclass(frozen=True, slots=True)
class Bar:
    first: int
    last: int
    count: int
    expected: float
    low: int
    high: int

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass(frozen=True)
class Spread:
    """How often each face of one size of die has come up. It has two sides or more."""

    sides: int
    faces: Mapping[int, int]

    @cached_property
    def count(self) -> int:
        return sum(self.faces.values())

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @cached_property
    def bars(self) -> list[Bar]:
        number = self.sides if self.sides <= MOST_BARS else RANGES
        edges = [self.sides * step // number for step in range(number + 1)]
        widths = {end - start for start, end in pairwise(edges)}
        usual = {width: usual_counts(self.count, width / self.sides) for width in widths}
        return [
            Bar(
                start + 1,
                end,
                sum(self.faces.get(face, 0) for face in range(start + 1, end + 1)),
                self.count * (end - start) / self.sides,
                *usual[end - start],
            )
            for start, end in pairwise(edges)
        ]

    @property
    def needed(self) -> int:
        """How many dice it takes to judge the faces as well as the mean."""
        narrowest = min(bar.last - bar.first + 1 for bar in self.bars)
        return max(FEWEST, math.ceil(FEWEST_EXPECTED * self.sides / narrowest))

    @property
    def chance_of_mean(self) -> float:
        """The chance that fair dice give a mean this far from the middle, either way."""
        # The 0.5 is a continuity correction, since totals are whole numbers.
        excess = max(0.0, abs(self.mean - self.fair_mean) * self.count - 0.5)
        variance = self.count * (self.sides**2 - 1) / 12
        return math.erfc(excess / math.sqrt(2 * variance))

    @property
    def chance_of_faces(self) -> float:
        """The chance that fair dice give bars this uneven."""
        statistic = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in self.bars)
        return chi_squared_tail(statistic, len(self.bars) - 1)

    @cached_property
    def verdict(self) -> Verdict:
        if self.count < FEWEST:
            return Verdict.TOO_FEW
        if self.chance_of_mean < FALSE_ALARMS / 2:
            return Verdict.HIGH if self.mean > self.fair_mean else Verdict.LOW
        if self.count >= self.needed and self.chance_of_faces < FALSE_ALARMS / 2:
            return Verdict.UNEVEN
        return Verdict.FAIR
