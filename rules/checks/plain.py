"""A skill or stat rolled with no rule of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.chapter import Procedure
from rules.character.figures import Figures
from rules.checks.groups import as_held
from rules.checks.rolls import Attempt, Check, Contestant, Offer
from rules.checks.under import Test, Trial
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.values import Part, Value, signed, value

if TYPE_CHECKING:
    from rules.game import Game

MODIFIER = Input("modifier", "Modifier", "number", 0, "Whatever the DM adds or takes off.")
THEIR_RATING = Input("their_rating", "Their rating", "number", 10, about="stranger")
WHEN = "when_"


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
        raise Refusal(f"{ref.name} cannot be rolled{' untrained' * bool(ref.skill.rating_base)}.")


def switches_for(figures: Figures, targets: Sequence[str]) -> list[Input]:
    """The situations that a character's traits and conditions make matter."""
    return [
        Input(WHEN + s.situation.key, f"{s.situation.name} ({signed(s.amount)})", "switch")
        for s in figures.effects.switches(targets)
    ]


def situations_in(attempt: Attempt) -> list[str]:
    answers = attempt.answers.items()
    return [key.removeprefix(WHEN) for key, on in answers if on and key.startswith(WHEN)]


class Plain(Procedure):
    """The game's die at or under the rating. An opponent answers with the same skill or stat."""

    def __init__(self, game: "Game", actor: Contestant, what: str) -> None:
        self.game, self.actor = game, actor
        self.rolled = Rolled(game.figures(actor.state), what)

    def offer(self, *, opposed: bool) -> Offer:
        self.rolled.rating()
        inputs = [MODIFIER, *self.rolled.switches, *([THEIR_RATING] if opposed else [])]
        return Offer(self.rolled.name, inputs, opposed=opposed)

    def check(self, attempt: Attempt, opponent: Contestant | None) -> Check:
        modifier = Part(MODIFIER.label, int(attempt.answers.get(MODIFIER.key, 0)))
        target = self.rolled.rating(situations_in(attempt)).plus(modifier)
        own = Test(self.actor.name, self.rolled.name, target, self.game.die)
        return Trial(own.label, own, self._answer(attempt, opponent) if attempt.opposed else None)

    def _answer(self, attempt: Attempt, opponent: Contestant | None) -> Test:
        if opponent is None:
            rating = int(attempt.answers.get(THEIR_RATING.key, THEIR_RATING.default))
            typed = value(THEIR_RATING.label, rating)
            return Test("the opponent", self.rolled.name, typed, self.game.die, "opponent")
        what = as_held(self.game.rulebook, opponent.state, attempt.what)
        theirs = Rolled(self.game.figures(opponent.state), what)
        return Test(opponent.name, theirs.name, theirs.rating(), self.game.die, "opponent")
