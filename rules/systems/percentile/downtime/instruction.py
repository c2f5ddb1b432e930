"""The Instruction test: its chance, what it teaches, and rolling one from the sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.catalogue.held import MAX_LEVEL
from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.figures import Figures
from rules.checks.core import GameCore
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Attempt, Check, Odds, Outcome, Throw
from rules.errors import Refusal
from rules.expressions.dice import DM, Dice
from rules.game import Chapter
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.learning import raised_skill
from rules.systems.percentile.rolling.check import Ending, PercentileCheck
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import Factor, ForTheResult
from rules.values import Part, Value, counted, unsigned

SKILL = "instruction"


def percentage(figures: Figures, ref: SkillRef) -> int:
    """A skill's level without its attribute modifier, or the rating that the DM typed."""
    typed = figures.state.ratings.get(f"skill:{ref.id}")
    return typed.rating if typed else figures.level(ref) or 0


def teachable(figures: Figures) -> dict[str, str]:
    """The names of the skills that a character can teach, by id, best first."""
    best_first = sorted(figures.skills.values(), key=lambda held: (-held.level, held.ref.name))
    return {held.ref.id: f"{held.ref.name} ({held.level}%)" for held in best_first if held.level}


def knowledge(ref: SkillRef, level: int) -> Part:
    return Part(f"The teacher’s {ref.name}", level)


def student_modifiers(ref: SkillRef, level: int, intelligence: int) -> list[Part]:
    """The student's side of the chance."""
    return [
        Part(f"The student’s {ref.name}", -level),
        Part("The student’s Intelligence modifier", intelligence),
    ]


def readiness_of(student: Figures, ref: SkillRef) -> list[Part]:
    intelligence = student.totals["intelligence_modifier"]
    return [*student_modifiers(ref, percentage(student, ref), intelligence), *student.aptitude(ref)]


def gains(book: Rulebook) -> range:
    """The numbers of points that a success can teach, all equally likely."""
    return range(max(1, book.number("instruction_die")))


def roll_gain(book: Rulebook, dice: Dice) -> int:
    return dice.roll(len(gains(book)), DM) - 1


@dataclass(frozen=True, slots=True)
class WithStudent:
    """A test whose chance includes a student's numbers, kept apart so that they can be withheld."""

    check: PercentileCheck
    student: str
    rating: Value
    """The teacher's side alone."""

    @property
    def terms(self) -> str:
        return (
            f"d100, at or under {unsigned(self.rating.total)}, less the student’s skill "
            "and plus their Intelligence modifier"
        )

    def odds(self) -> Odds:
        return self.check.odds()

    def roll(self, dice: Dice) -> Outcome:
        outcome = self.check.roll(dice)
        [stage] = outcome.stages
        die = stage.throws[0].model_copy(update={"under": None})
        label = f"with {self.student}"
        chance = Throw(
            side="opponent", who="The chance", label=label, dice=(), bonus=self.check.rating
        )
        apart = stage.model_copy(update={"throws": (die, chance)})
        return outcome.model_copy(update={"stages": (apart,)})


class Instructing(SkillTest):
    """An Instruction test rolled from the sheet, for lessons outside any training plan."""

    opposed = True
    against = "Student"
    resisted = False

    def __init__(self, game: GameCore, actor: Actor, what: str) -> None:
        super().__init__(game, actor, what)
        self.summary = (
            f"One test for {counted(self.book.number('instruction_hours'), 'hour')} of lessons. "
            "Lessons in a student’s training plan are rolled as the days pass."
        )

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        skills = teachable(self.figures)
        usual = min(skills, key=lambda id_: id_ == SKILL)
        inputs = [
            Input.choice("taught", "Skill taught", skills, usual),
            Input(
                "level", "Their skill in it", "number", 0, low=0, high=MAX_LEVEL, about="stranger"
            ),
            Input("intelligence", "Their INT modifier", "number", 0, about="stranger"),
        ]
        return [*map(ForTheResult, inputs)]

    def _taught(self, answers: Answers) -> SkillRef:
        if held := self.figures.skills.get(answers["taught"]):
            return held.ref
        raise Refusal("Only a skill that is on the sheet can be taught.", field="taught")

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        ref = self._taught(answers)
        yield knowledge(ref, percentage(self.figures, ref))
        if other:
            yield from readiness_of(other.figures, ref)
        else:
            yield from student_modifiers(ref, answers["level"], answers["intelligence"])

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:  # type: ignore[override]
        check = super().check(attempt, opponent)
        if not check.other:
            return check
        theirs = readiness_of(check.other.figures, self._taught(check.answers))
        own = Value(tuple(part for part in check.rating.parts if part not in theirs))
        return WithStudent(check, check.other.who.name, own)

    def conclude(self, end: Ending) -> None:
        ref, student = self._taught(end.answers), end.other
        name = student.who.name if student else "The student"
        points = roll_gain(self.book, end.dice) if end.won else 0
        die = f": the d{len(gains(self.book))} showed {points + 1}" if end.won else ""
        end.say(f"{name} gains {counted(points, 'point')} of {ref.name}{die}.")
        if student:
            student.state = raised_skill(self.game.figures(student.state), ref, points)
        if end.is_exact and ref.id != SKILL:
            for gain in end.actor.practise(ref, with_attribute=False):
                end.say(f"The student teaches the teacher: {gain}.")


class Instruction(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        """Someone with no skill to teach makes a plain test."""
        can_teach = what == f"skill:{SKILL}" and teachable(self.game.figures(actor.state))
        return Instructing(self.game, actor, what) if can_teach else None
