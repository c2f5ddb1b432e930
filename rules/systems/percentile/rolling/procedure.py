"""The test of any skill or attribute. A skill with a rule of its own is a subclass."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from rules.catalogue.held import key_of
from rules.checks.core import GameCore
from rules.checks.plain import Rolled
from rules.checks.procedure import MODIFIER, Procedure, situations_in, typed
from rules.checks.rolls import Actor, Attempt
from rules.game import Chapter
from rules.operations.inputs import Answers, Input, with_defaults
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.check import Ending, PercentileCheck, SideTests
from rules.systems.percentile.rolling.contests import Contest
from rules.systems.percentile.rolling.roller import Roller, d100
from rules.systems.percentile.rolling.terms import Factor, TypedNumber
from rules.values import Part, Value, value

HELP = "help_"
THEIR_RATING = "their_rating"
ATTEMPT, COMPANIONS = "attempt_number", "companions"
"""Answer keys with no input: the attempt's number, and how many help with a group's test."""
THEIR_MODIFIER = TypedNumber("their_modifier", "Their modifier")


class SkillTest(Procedure):
    """d100 at or under the chance. Set what differs, and override `conclude` for the result."""

    opposed: bool | None = None
    terms: ClassVar[tuple[Factor, ...]] = ()
    helpers: ClassVar[tuple[str, ...]] = ()
    """The keys of skills whose margins can add to the chance. Each one held gets a switch."""
    practises: ClassVar[bool] = True
    """Whether an exact roll raises the skill and its attribute."""

    answered_with: ClassVar[str] = ""
    """What an opponent rolls, as `skill:KEY` or `stat:KEY`, if not the usual."""
    their_terms: ClassVar[tuple[Factor, ...]] = (THEIR_MODIFIER,)

    def __init__(self, game: GameCore, actor: Actor, what: str) -> None:
        self.game, self.what, self.roller = game, what, Roller(game, actor)
        super().__init__(self.roller.figures, actor)
        self.rolled = Rolled(self.figures, what)
        if not self.summary and (ref := self.roller.ref(what)):
            self.summary = ref.skill.summary
        self.title = self.rolled.name

    def asks(self, *, opposed: bool) -> Sequence[Factor]:
        """Override it for terms that depend on the sheet, or on there being an opponent."""
        return self.terms

    def base(self, answers: Answers) -> Value:
        """The chance before the situation counts."""
        return self.roller.chance(self.what, situations_in(answers))

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        """Modifiers other than those from `terms`. This is also the place to refuse a test."""
        return ()

    def helping(self, answers: Answers) -> list[str]:
        """The chosen helping skills, each as `skill:ID`."""
        return [self.roller.best(f"skill:{key}") for key in self.helpers if answers.get(HELP + key)]

    def contest(self) -> Contest:
        return Contest(actor_wins_ties=not self.book.is_on("defender_wins_ties"))

    def resistance(self, answers: Answers) -> list[str]:
        """What an opponent rolls, after any skills that help them."""
        ref = self.roller.ref(self.what)
        usual = f"skill:{ref.skill.resisted_by}" if ref and ref.skill.resisted_by else self.what
        return [self.answered_with or usual]

    def conclude(self, end: Ending) -> None:
        """Describe the result, and change either sheet. It must not raise a `Refusal`."""

    def require_possible(self) -> None:
        self.base(with_defaults(self.inputs_for(opposed=False), {}))

    def inputs(self) -> list[Input]:
        return self._inputs(opposed=False)

    def opposed_inputs(self) -> list[Input]:
        return self._inputs(opposed=True)

    def _inputs(self, *, opposed: bool) -> list[Input]:
        terms = self.asks(opposed=opposed)
        own = [question for term in terms for question in term.inputs(self.book)]
        helps = [
            Input(HELP + key, f"Add the margin of {self.book.skills[key].name}", "switch")
            for key in self.helpers
            if self.roller.has(key)
        ]
        theirs = self._their_inputs() if opposed and self.resisted else []
        return [*theirs, *own, *helps, *self.rolled.switches, MODIFIER]

    def _their_inputs(self) -> list[Input]:
        label = f"Their {self._name_of(self.resistance({})[-1])}"
        usual = self.book.number("stranger_chance")
        rating = Input(THEIR_RATING, label, "number", usual, "As a percentage", about="stranger")
        return [rating, *(q for term in self.their_terms for q in term.inputs(self.book))]

    def _name_of(self, what: str) -> str:
        return Rolled(self.figures, what).name

    def check(self, attempt: Attempt, opponent: Actor | None) -> PercentileCheck:
        opposed = self.is_opposed(attempt.opposed)
        answers = with_defaults(self._inputs(opposed=opposed), {}) | attempt.answers
        answers[ATTEMPT] = attempt.number
        other = Roller(self.game, opponent, "opponent") if opponent and opposed else None
        chance = self.base(answers).plus(
            *self._parts(self.asks(opposed=opposed), answers),
            *self.modifiers(answers, other),
            *self._companions(int(answers.get(COMPANIONS, 0))),
            typed(answers),
        )
        own = self._hand(self.roller, [*self.helping(answers), self.what], chance)
        answer = self._answer(answers, other) if opposed and self.resisted else None
        return PercentileCheck(
            self.title, answers, self.roller, other, own, answer, self.contest(), self.conclude
        )

    def _companions(self, count: int) -> list[Part]:
        return [self.book.part("Companions", "group_bonus", companions=count)] if count else []

    def _parts(self, terms: Iterable[Factor], answers: Answers) -> list[Part]:
        return [part for term in terms for part in term.parts(self.book, answers)]

    def _hand(self, roller: Roller, rolled: list[str], chance: Value) -> SideTests:
        *helpers, what = rolled
        aided = Aided(roller.test(what, chance), tuple(map(roller.test, helpers)))
        return SideTests(aided, [roller.ref(each) for each in rolled] if self.practises else ())

    def _answer(self, answers: Answers, other: Roller | None) -> SideTests:
        rolled, parts = self.resistance(answers), self._parts(self.their_terms, answers)
        if other is None:
            name = self._name_of(rolled[-1])
            chance = value(name, answers[THEIR_RATING]).plus(*parts)
            return SideTests(Aided(d100(self.game, "the opponent", name, chance, "opponent")))
        held = [other.best(what) for what in rolled]
        return self._hand(other, held, other.resisting(held[-1]).plus(*parts))


class Tests(Chapter):
    """A chapter that gives skills their own procedures, by the skill's key."""

    tests: ClassVar[Mapping[str, type[SkillTest]]] = {}

    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, id_ = what.partition(":")
        test = self.tests.get(key_of(id_)) if kind == "skill" else None
        return test(self.game, actor, what) if test else None


class AnyTest(Chapter):
    """The fallback for any test. It is listed first, so that later chapters overrule it."""

    def procedure(self, actor: Actor, what: str) -> Procedure:
        return SkillTest(self.game, actor, what)
