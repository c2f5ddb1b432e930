"""The chance at each difficulty, laid out as bars in the units of its SVG."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

from django import forms

from characters.inputs import field_for
from characters.models import Character
from rules.operations.inputs import Input

WIDTH, TOP, FLOOR = 340, 34, 124
LABEL_MARGIN = 24
"""How near an edge the middle of a label may come."""
MOST_TICKS = 10
MOST_BARS = 100


@dataclass(frozen=True, slots=True)
class DifficultyBar:
    difficulty: int
    chance: Fraction
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return round(FLOOR - self.height, 2)

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)

    @property
    def label_x(self) -> float:
        return min(max(self.middle, LABEL_MARGIN), WIDTH - LABEL_MARGIN)


def _around_best(chances: dict[int, Fraction]) -> dict[int, Fraction]:
    """At most `MOST_BARS` difficulties, centred on the best. Only an extreme rating has more."""
    options = list(chances)
    best = options.index(max(options, key=chances.__getitem__))
    first = max(0, min(best - MOST_BARS // 2, len(options) - MOST_BARS))
    return {option: chances[option] for option in options[first : first + MOST_BARS]}


class DifficultyChart:
    def __init__(self, chances: dict[int, Fraction], chosen: int | None) -> None:
        self.chosen, self.chance = chosen, chances.get(chosen or 0, Fraction())
        chances = _around_best(chances)
        self.ceiling = Fraction(max(1, ceil(max(chances.values()) * 10)), 10)
        step = WIDTH / len(chances)
        self.bars = [
            DifficultyBar(
                difficulty,
                chance,
                x=round((place + 0.08) * step, 2),
                width=round(0.84 * step, 2),
                height=round(float(chance / self.ceiling) * (FLOOR - TOP), 2),
            )
            for place, (difficulty, chance) in enumerate(chances.items())
        ]

    @property
    def best(self) -> DifficultyBar | None:
        """The bar with the best chance, or None if nothing can succeed.

        A tie goes to the easiest difficulty, which fumbles least.
        """
        best = max(self.bars, key=lambda bar: bar.chance)
        return best if best.chance else None

    @property
    def current(self) -> DifficultyBar | None:
        """None for a difficulty that is off the chart."""
        return next((bar for bar in self.bars if bar.difficulty == self.chosen), None)

    @property
    def ticks(self) -> list[DifficultyBar]:
        every = 5 * ceil(len(self.bars) / 5 / MOST_TICKS)
        return [bar for bar in self.bars if bar.difficulty % every == 0]


class GuessForm(forms.Form):
    """A guess at an opponent's numbers. It only affects the chart, so errors never block a roll."""

    prefix = "guess"
    about = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Mapping[str, Any],
        inputs: list[Input],
        opponent: Character,
        start: dict[str, int],
    ) -> None:
        """The submitted guess is dropped if the opponent or the `start` values have changed."""
        about = f"{opponent.pk}:{','.join(map(str, start.values()))}"
        kept = data.get("guess-about") == about
        super().__init__(data if kept else None, initial={"about": about, **start})
        self.start = start
        for question in inputs:
            self.fields[question.key] = field_for(question)

    @property
    def numbers(self) -> dict[str, int] | None:
        if not self.is_bound:
            return self.start
        typed = {key: self.cleaned_data[key] for key in self.start} if self.is_valid() else {}
        return typed if typed and None not in typed.values() else None


@dataclass(frozen=True, slots=True)
class DifficultyChoice:
    field_id: str
    """The HTML id of the field that takes the chosen difficulty."""
    chart: DifficultyChart | None
    opponent: Character | None = None
    guess: GuessForm | None = None
    """Only against a character. Without a sheet, the roll's own form has the opponent's numbers."""
    from_sheet: bool = False
