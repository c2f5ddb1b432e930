"""A test that is ready to roll, and its result once rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.catalogue.rulebook import SkillRef
from rules.character.changes import Difference
from rules.checks.rolls import Odds, Outcome, Stage
from rules.checks.under import Result
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.contests import Contest
from rules.systems.percentile.rolling.roller import ChangingSheet, Roller
from rules.values import Value, unsigned


@dataclass(frozen=True, slots=True)
class SideTests:
    """One side's tests, and the skill that each of them practises, in the order they are rolled."""

    aided: Aided
    skills: Sequence[SkillRef | None] = ()


@dataclass(slots=True)
class Ending:
    """A rolled test's result, to which a skill's own rule adds text and changes to either sheet."""

    answers: Answers
    dice: Dice
    """For any further dice. They must not decide who won, or the odds would be wrong."""
    own: Result
    theirs: Result | None
    """The opponent's result, or None if no opponent rolled."""
    won: bool
    headline: str
    stages: list[Stage]
    actor: ChangingSheet
    other: ChangingSheet | None
    """The other character's sheet, or None if there is none."""
    consequences: list[str] = field(default_factory=list)
    telling: list[str] = field(default_factory=list)
    retry: str = ""

    @property
    def margin(self) -> int:
        return self.own.margin

    @property
    def lead(self) -> int:
        """The actor's margin less the opponent's."""
        return self.margin - (self.theirs.margin if self.theirs else 0)

    @property
    def is_exact(self) -> bool:
        return _is_exact(self.own)

    def announce(self, headline: str, *, telling: bool = False) -> None:
        self.headline = headline
        if telling:
            self.telling.append(headline)

    def say(self, text: str, *, telling: bool = False) -> None:
        """Add a consequence. Set `telling` if it reveals the other character's numbers."""
        self.consequences.append(text)
        if telling:
            self.telling.append(text)


def _is_exact(result: Result) -> bool:
    return result.passed and not result.margin


def _gains(sheet: ChangingSheet, hand: SideTests, results: Sequence[Result]) -> str:
    rolled = zip(hand.skills, results, strict=False)
    exact = (ref for ref, result in rolled if ref and _is_exact(result))
    return ", and ".join(gain for ref in exact for gain in sheet.practise(ref))


@dataclass(frozen=True, slots=True)
class PercentileCheck:
    title: str
    answers: Answers
    actor: Roller
    other: Roller | None
    own: SideTests
    answer: SideTests | None
    contest: Contest
    conclude: Callable[[Ending], None]

    @property
    def rating(self) -> Value:
        return self.own.aided.test.target

    @property
    def terms(self) -> str:
        own = self.own.aided
        terms = f"d{own.test.sides}, at or under {unsigned(self.rating.total)}"
        if own.helpers:
            helpers = (f"{test.label} {unsigned(test.target.total)}%" for test in own.helpers)
            terms += f" plus the margin of {' and of '.join(helpers)}, rolled first"
        if self.answer:
            terms += f", {self.contest.terms(self.answer.aided.test.label)}"
        return terms

    def odds(self) -> Odds:
        own = self.own.aided
        if not self.answer:
            return Odds(own.chance, Fraction())
        chance, always = self.contest.chance(own, self.answer.aided), self.contest.always_answered
        return Odds(chance, Fraction(), own.chance, always_answered=always)

    def roll(self, dice: Dice) -> Outcome:
        end = self.ending(dice)
        return Outcome(
            title=self.title,
            result="success" if end.won else "failure",
            headline=end.headline,
            stages=tuple(end.stages),
            consequences=tuple(end.consequences),
            telling=tuple(end.telling),
            retry=end.retry,
            difference=end.actor.difference,
            theirs=end.other.difference if end.other else Difference(),
        )

    def ending(self, dice: Dice) -> Ending:
        ours, answers = self.own.aided.roll(dice), list[Result]()
        stages, won = [result.stage for result in ours], ours[-1].passed
        if self.answer and (won or self.contest.always_answered):
            answers = self.answer.aided.roll(dice)
            won = self.contest.won(ours[-1], answers[-1])
            ours[-1], answers[-1], last = self.contest.settle(ours[-1], answers[-1])
            stages += [*(result.stage for result in answers[:-1]), last]
        game = self.actor.game
        end = Ending(
            self.answers,
            dice,
            own=ours[-1],
            theirs=answers[-1] if answers else None,
            won=won,
            headline=("Won" if won else "Lost") if answers else ours[-1].verdict,
            stages=stages,
            actor=ChangingSheet(game, self.actor.who),
            other=ChangingSheet(game, self.other.who) if self.other else None,
        )
        self.conclude(end)
        if gains := _gains(end.actor, self.own, ours):
            end.say(f"An exact roll: {gains}.")
        if self.answer and end.other and (gains := _gains(end.other, self.answer, answers)):
            end.say(f"An exact roll for {end.other.who.name}: {gains}.", telling=True)
        return end
