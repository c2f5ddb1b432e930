"""A skill or stat rolled with no rule of its own."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.character.figures import Figures
from rules.checks.groups import as_held
from rules.checks.procedure import MODIFIER, Procedure, situations_in, switches_for, typed
from rules.checks.rolls import Actor, Attempt, Check
from rules.checks.under import Test, Trial
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.values import Value, value

THEIR_RATING = Input("their_rating", "Their rating", "number", 10, about="stranger")


@dataclass(frozen=True, slots=True)
class Rolled:
    """A skill or stat of one character, named as `skill:ID` or `stat:KEY`."""

    figures: Figures
    what: str

    @property
    def _parts(self) -> tuple[bool, str]:
        kind, _, key = self.what.partition(":")
        stat = self.figures.rulebook.stats.get(key)
        if kind != "skill" and not (kind == "stat" and stat and stat.rollable):
            raise Refusal("That cannot be rolled.")
        return kind == "skill", key

    @property
    def name(self) -> str:
        (is_skill, key), book = self._parts, self.figures.rulebook
        return (
            book.skill_ref(key, self.figures.state.skills).name
            if is_skill
            else book.stat_names[key]
        )

    @property
    def targets(self) -> list[str]:
        (is_skill, key), figures = self._parts, self.figures
        if is_skill:
            return [
                *figures.targets(figures.rulebook.skill_ref(key, figures.state.skills)),
                "roll:*",
            ]
        return [f"stat:{key}", f"roll:{key}", "roll:*"]

    @property
    def switches(self) -> list[Input]:
        return switches_for(self.figures, self.targets)

    def rating(self, situations: Collection[str] = ()) -> Value:
        """As it is rolled now, conditions and all."""
        (is_skill, key), figures = self._parts, self.figures
        if ban := figures.effects.ban(self.targets, situations):
            raise Refusal(ban)
        if not is_skill:
            own = list(figures.effects.parts([f"stat:{key}"]))
            more = (p for p in figures.effects.parts(self.targets, situations) if p not in own)
            return value(self.name, figures.totals[key]).plus(*more)
        ref = figures.rulebook.skill_ref(key, figures.state.skills)
        if rating := figures.rating(ref, situations, also=["roll:*"]):
            return rating
        how = " untrained" if ref.skill.rating_base else ""
        raise Refusal(f"{ref.name} cannot be rolled{how}.")


class Plain(Procedure):
    """The game's die at or under the rating. An opponent answers with the same skill or stat."""

    opposed = None

    def __init__(self, figures: Figures, actor: Actor, what: str, die: int) -> None:
        super().__init__(figures, actor)
        self.rolled, self.die = Rolled(figures, what), die
        self.title = self.rolled.name

    def require_possible(self) -> None:
        self.rolled.rating()

    def inputs(self) -> list[Input]:
        return [MODIFIER, *self.rolled.switches]

    def opposed_inputs(self) -> list[Input]:
        return [*self.inputs(), THEIR_RATING]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        target = self.rolled.rating(situations_in(attempt.answers)).plus(typed(attempt.answers))
        own = Test(self.actor.name, self.title, target, self.die)
        return Trial(own.label, own, self._answer(attempt, opponent) if attempt.opposed else None)

    def _answer(self, attempt: Attempt, opponent: Actor | None) -> Test:
        if opponent is None:
            rating = Value((typed(attempt.answers, THEIR_RATING),))
            return Test("the opponent", self.title, rating, self.die, "opponent")
        what = as_held(self.book, opponent.state, attempt.what)
        theirs = Rolled(self.figures.of(opponent.state), what)
        return Test(opponent.name, theirs.name, theirs.rating(), self.die, "opponent", what=what)
