"""A histogram of a die's faces against the range expected of fair dice, with a verdict."""

from dataclasses import dataclass

from rules.expressions.fairness import FEWEST, Bar, Spread, Verdict

WIDTH, HEIGHT = 320, 96
FILL = 0.56
"""How much of its column a bar takes."""

HEADLINES = {
    Verdict.TOO_FEW: "Too few to tell",
    Verdict.FAIR: "Looks fair",
    Verdict.HIGH: "Running high",
    Verdict.LOW: "Running low",
    Verdict.UNEVEN: "Uneven",
}


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class SpreadColumn:
    bar: Bar
    middle: float
    box: Box
    band: Box
    expected: float
    """The y coordinate of the count expected of fair dice."""

    @property
    def strays(self) -> bool:
        return not self.bar.low <= self.bar.count <= self.bar.high


@dataclass(frozen=True, slots=True)
class SpreadChart:
    spread: Spread
    best_low: bool = False
    """Whether the game wants a low face on this die."""

    @property
    def columns(self) -> list[SpreadColumn]:
        bars = self.spread.bars
        step, scale = WIDTH / len(bars), HEIGHT / max(max(b.count, b.high) for b in bars)

        def box(middle: float, width: float, low: int, high: int) -> Box:
            edges = middle - width / 2, HEIGHT - high * scale, width, (high - low) * scale
            return Box(*(round(edge, 1) for edge in edges))

        return [
            SpreadColumn(
                bar,
                round(middle := step * (place + 0.5), 1),
                box(middle, step * FILL, 0, bar.count),
                box(middle, step, bar.low, bar.high),
                round(HEIGHT - bar.expected * scale, 1),
            )
            for place, bar in enumerate(bars)
        ]

    @property
    def headline(self) -> str:
        return HEADLINES[self.spread.verdict]

    @property
    def tone(self) -> str:
        return {Verdict.TOO_FEW: "", Verdict.FAIR: "good"}.get(self.spread.verdict, "bad")

    @property
    def explanation(self) -> str:
        spread = self.spread
        match spread.verdict:
            case Verdict.TOO_FEW:
                return f"It takes {FEWEST} dice to judge the average."
            case Verdict.HIGH | Verdict.LOW:
                rarity = f"Fair dice average this far out {_how_often(spread.chance_of_mean)}."
                luck = "lucky" if spread.verdict is Verdict.LOW else "unlucky"
                return f"{rarity} Low is good, so that is {luck}." if self.best_low else rarity
            case Verdict.UNEVEN:
                return f"Fair dice are this lopsided {_how_often(spread.chance_of_faces)}."
        if spread.count < spread.needed:
            return f"The average is ordinary. It takes {spread.needed} dice to judge the faces."
        return "The average and the faces are both what chance gives."


def _how_often(chance: float) -> str:
    if chance < 1e-4:
        return "less than once in 10,000 times"
    return f"about once in {round(1 / chance, -2):,.0f} times"
