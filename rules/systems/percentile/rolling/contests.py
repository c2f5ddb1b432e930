"""The ways of deciding an opposed test."""

from dataclasses import dataclass
from fractions import Fraction

from rules.checks.rolls import Stage
from rules.checks.under import Result
from rules.systems.percentile.rolling.aided import Aided, Margin, shifted
from rules.values import Part, unsigned


def _less(result: Result, other: Result) -> tuple[Result, str]:
    """`result` judged again with the other's margin taken off its chance, and a note of that."""
    cut = shifted(result.test, Part(f"{other.test.label} margin", -other.margin))
    left = unsigned(cut.target.total)
    note = f"The {other.test.label} margin takes {other.margin} off {cut.label}, leaving {left}."
    return cut.showing(result.face), note if other.margin else ""


@dataclass(frozen=True, slots=True)
class Contest:
    """The higher margin wins, if the actor passes at all. A failure's margin is 0."""

    actor_wins_ties: bool = False
    always_answered: bool = False
    """Whether the opponent rolls even after the actor has failed."""

    def terms(self, answer: str) -> str:
        return f"by {'no less' if self.actor_wins_ties else 'more'} than their {answer}"

    def wins(self, own: Margin, theirs: Margin) -> bool:
        return own is not None and own + self.actor_wins_ties > (theirs or 0)

    def won(self, own: Result, theirs: Result) -> bool:
        return self.wins(*(result.margin if result.passed else None for result in (own, theirs)))

    def settle(self, own: Result, theirs: Result) -> tuple[Result, Result, Stage]:
        """Both results as they finally count, and the opponent's stage.

        Whatever takes both sides' numbers goes in that stage's verdict or note, which are
        withheld from someone who may not read both sheets.
        """
        return own, theirs, theirs.stage

    def chance(self, own: Aided, answer: Aided) -> Fraction:
        answers = answer.spread.items()
        wins = sum(
            ways * sum(more for theirs, more in answers if self.wins(margin, theirs))
            for margin, ways in own.spread.items()
        )
        return Fraction(wins, own.ways * answer.ways)


@dataclass(frozen=True, slots=True)
class Hindering(Contest):
    """The actor's margin comes off the opponent's chance, and the opponent must then fail."""

    always_answered: bool = True
    must_pass: bool = True
    """If false, the opponent's failure is enough even when the actor fails."""

    def terms(self, answer: str) -> str:
        return f"and the margin comes off their {answer}"

    def wins(self, own: Margin, theirs: Margin) -> bool:
        return (own is not None or not self.must_pass) and (theirs is None or theirs < (own or 0))

    def settle(self, own: Result, theirs: Result) -> tuple[Result, Result, Stage]:
        cut, note = _less(theirs, own)
        stage = Stage(throws=theirs.stage.throws, passed=cut.passed, verdict=cut.verdict, note=note)
        return own, cut, stage


@dataclass(frozen=True, slots=True)
class Hindered(Contest):
    """The opponent's margin comes off the actor's chance."""

    actor_wins_ties: bool = True

    def terms(self, answer: str) -> str:
        return f"less the margin of their {answer}"

    def settle(self, own: Result, theirs: Result) -> tuple[Result, Result, Stage]:
        cut, note = _less(own, theirs)
        return cut, theirs, theirs.stage.model_copy(update={"note": note})
