"""Interrogation, and the subjects who will say no more until the DM allows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules.character.figures import Figures
from rules.character.memos import MOST_OF_A_KIND, SheetRecord
from rules.character.state import State
from rules.checks.under import Result
from rules.errors import Refusal
from rules.names import plain
from rules.operations.inputs import Answers, Input
from rules.operations.operation import Context, Operation, SheetChange
from rules.sheet.panels import Panel, PanelLine
from rules.systems.percentile.rolling.aided import Aided, Margin
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.contests import Contest
from rules.systems.percentile.rolling.procedure import SkillTest, Tests
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import ForTheResult
from rules.values import Part, counted

LEAD_AN_ANSWER = 10
CLOSES_ON = 5
SUBJECT = Input("subject", "Their name", help="To remember if they close up", about="stranger")


class Silence(SheetRecord):
    """Marks a subject who will say no more. It is on their sheet, or else the interrogator's."""

    kind = "silence"
    stranger: bool = False

    @property
    def id(self) -> str:
        return f"of-{plain(self.name)}" if self.stranger else "own"

    @property
    def says(self) -> str:
        return "says no more under interrogation"


@dataclass(frozen=True, slots=True)
class Questioning(Contest):
    """A contest that is won by getting at least one answer."""

    always_answered: bool = True

    def terms(self, answer: str) -> str:
        return f"by {LEAD_AN_ANSWER} more than their {answer} for each answer"

    def wins(self, own: Margin, theirs: Margin) -> bool:
        return (own or 0) - (theirs or 0) >= LEAD_AN_ANSWER

    def won(self, own: Result, theirs: Result) -> bool:
        return theirs.face > CLOSES_ON and self.wins(own.margin, theirs.margin)

    def chance(self, own: Aided, answer: Aided) -> Fraction:
        open_ = [result.margin for result in answer.test.results if result.face > CLOSES_ON]
        wins = sum(
            ways * sum(self.wins(margin, theirs) for theirs in open_)
            for margin, ways in own.spread.items()
        )
        return Fraction(wins, own.ways * answer.test.sides)


class Interrogation(SkillTest):
    opposed = True
    against = "Subject"
    answered_with = "stat:willpower"
    helpers = ("herbalism", "seduction", "torture")
    terms = (ForTheResult(SUBJECT),)
    their_terms = ()

    def contest(self) -> Contest:
        return Questioning()

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        name = other.who.name if other else answers[SUBJECT.key]
        state = (other or self.roller).who.state
        if Silence.find(state, Silence(name=name, stranger=not other).id):
            raise Refusal(f"{name} will say no more in this story, unless the DM reopens it.")
        return ()

    def _close(self, end: Ending) -> None:
        name = end.other.who.name if end.other else end.answers[SUBJECT.key]
        sheet = end.other or end.actor
        if end.other or (plain(name) and len(Silence.all_in(sheet.state)) < MOST_OF_A_KIND):
            sheet.state = Silence(name=name, stranger=not end.other).put_in(sheet.state)
        end.announce("Closed up", telling=True)
        end.say(f"On 0{CLOSES_ON} or less, the subject says no more in this story.", telling=True)

    def conclude(self, end: Ending) -> None:
        if end.theirs and end.theirs.face <= CLOSES_ON:
            self._close(end)
            return
        answers = counted(end.lead // LEAD_AN_ANSWER, "true answer") if end.won else "No answers"
        end.announce(answers, telling=True)
        end.retry = "Spend another hour"


def _reopen(state: State, silence: Silence, context: Context) -> SheetChange:
    return SheetChange(f"{silence.name} can be interrogated again", "", silence.taken_from(state))


class Interrogations(Tests):
    tests = {"interrogation": Interrogation}

    def panels(self, figures: Figures) -> Iterable[Panel]:
        if silences := Silence.all_in(figures.state):
            yield Panel("silences", "Interrogation", [self._line(figures, s) for s in silences])

    def _line(self, figures: Figures, silence: Silence) -> PanelLine:
        reopen = Operation(
            f"reopen-{silence.id}",
            "Reopen",
            partial(_reopen, figures.state, silence),
            title=f"Let {silence.name} be interrogated again",
            intro="For when the story is over.",
            button="Reopen",
            dm_only=True,
        )
        return PanelLine(silence.name, note="Says no more in this story.", operations=[reopen])
