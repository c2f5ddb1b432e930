"""Roll-under tests: one die against a number, alone or against someone else's margin."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from rules.checks.rolls import Die, Odds, Outcome, Stage, Throw
from rules.expressions.dice import Dice, Side
from rules.values import Value, unsigned


@dataclass(frozen=True, slots=True)
class Test:
    __test__ = False  # Not for pytest to collect.

    who: str
    label: str
    target: Value
    sides: int
    side: Side = "actor"
    top_fails: bool = False
    """Whether the die's highest face fails, however high the target."""
    what: str = ""

    def showing(self, face: int) -> "Result":
        passed = face <= self.target.total and not (self.top_fails and face == self.sides)
        return Result(self, face, passed, self.target.total - face if passed else 0)

    def roll(self, dice: Dice) -> "Result":
        return self.showing(dice.roll(self.sides, self.side))

    @property
    def results(self) -> list["Result"]:
        """One for each face, all equally likely."""
        return [self.showing(face) for face in range(1, self.sides + 1)]

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(result.passed for result in self.results), self.sides)


@dataclass(frozen=True, slots=True)
class Result:
    test: Test
    face: int
    passed: bool
    margin: int
    """0 for a failure, as for a roll that is exactly the target."""

    @property
    def verdict(self) -> str:
        if self.passed:
            return f"Made by {self.margin}" if self.margin else "Made exactly"
        over = self.face - self.test.target.total
        return f"Missed by {over}" if over > 0 else f"A natural {self.face} fails"

    @property
    def stage(self) -> Stage:
        test = self.test
        dice = (Die(sides=test.sides, face=self.face),)
        throw = Throw(
            side=test.side,
            who=test.who,
            label=test.label,
            dice=dice,
            under=test.target,
            what=test.what,
        )
        return Stage(throws=(throw,), passed=self.passed, verdict=self.verdict)

    def beats(self, answer: "Result") -> bool:
        """Whether this result beats the opponent's, who wins a tie."""
        return self.passed and (not answer.passed or self.margin > answer.margin)


Sequel = Callable[[Outcome, Result, Result | None], Outcome]
"""Adds consequences to a trial's outcome, given the actor's and the opponent's results."""


@dataclass(frozen=True, slots=True)
class Trial:
    """A `Check` made of one test, with an optional opposing test in `answer`."""

    title: str
    test: Test
    answer: Test | None = None
    sequel: Sequel | None = None

    @property
    def rating(self) -> Value:
        return self.test.target

    @property
    def terms(self) -> str:
        terms = f"d{self.test.sides}, at or under {unsigned(self.rating.total)}"
        return f"{terms}, by more than their {self.answer.label}" if self.answer else terms

    def odds(self) -> Odds:
        if not self.answer:
            return Odds(self.test.chance, Fraction())
        answers = self.answer.results
        wins = sum(own.beats(theirs) for own in self.test.results for theirs in answers)
        return Odds(Fraction(wins, self.test.sides * len(answers)), Fraction(), self.test.chance)

    def roll(self, dice: Dice) -> Outcome:
        own = self.test.roll(dice)
        theirs = self.answer.roll(dice) if self.answer and own.passed else None
        won = own.beats(theirs) if theirs else own.passed
        outcome = Outcome(
            title=self.title,
            result="success" if won else "failure",
            headline=("Won" if won else "Lost") if theirs else own.verdict,
            stages=tuple(result.stage for result in (own, theirs) if result),
        )
        return self.sequel(outcome, own, theirs) if self.sequel else outcome
