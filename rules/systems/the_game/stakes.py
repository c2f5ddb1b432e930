"""What a hard Feat can win, and its penalty: a condition that eases by 1 a week."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import NonNegativeInt

from rules.catalogue.rulebook import Rulebook
from rules.character.changes import Difference
from rules.character.conditions import effects_on
from rules.character.effects import amount_at
from rules.character.figures import Figures
from rules.character.memos import SheetRecord
from rules.character.state import Condition, State
from rules.checks.rolls import Outcome
from rules.checks.under import Result
from rules.names import plain
from rules.systems.the_game.d20 import SIDES
from rules.systems.the_game.epithets import OWN_NAME, Epithet, renown_points
from rules.values import signed

WEEK = 7
Told = tuple[State, list[str]]


def _id(attribute: str) -> str:
    return f"strain:{attribute}"


def strain_on(state: State, attribute: str) -> int:
    condition = state.conditions.get(_id(attribute))
    return -sum(amount_at(effect.amount, 1) for effect in condition.effects) if condition else 0


def _with(book: Rulebook, state: State, attribute: str, points: int, ends: int) -> State:
    name = book.stat_names[attribute]
    condition = Condition(
        name=f"Strained {name}",
        effects=effects_on(f"stat:{attribute}", -points),
        note=f"{signed(-points)} to {name}, from a failed Feat. It eases by 1 a week.",
        ends=ends,
    )
    return state.put("conditions", _id(attribute), condition)


def strained(book: Rulebook, state: State, attribute: str, points: int, today: int) -> State:
    """More strain adds to the old, and does not restart the week that is under way."""
    old = state.conditions.get(_id(attribute))
    start = today if old is None or old.ends is None else old.ends
    return _with(
        book, state, attribute, strain_on(state, attribute) + points, start + WEEK * points
    )


def eased(book: Rulebook, state: State, attribute: str, today: int) -> State:
    """The state with an attribute's strain eased, if a week is up; otherwise unchanged."""
    condition = state.conditions.get(_id(attribute))
    if condition is None or condition.ends is None:
        return state
    weeks_left = -((today - condition.ends) // WEEK)
    if weeks_left >= strain_on(state, attribute):
        return state
    return _with(book, state, attribute, weeks_left, condition.ends)


class FeatRenown(SheetRecord):
    """What the Feats of one difficulty have earned in a lifetime. Its name is the difficulty."""

    kind = "feat_renown"
    points: NonNegativeInt = 0

    @property
    def says(self) -> str:
        return f"{renown_points(self.points)} from such Feats"


@dataclass(frozen=True, slots=True)
class Stakes:
    figures: Figures
    difficulty: str
    attributes: Sequence[str]
    """The attributes that a failure strains. A Sense Feat has none."""
    witnessed: bool
    epithet: str
    today: int

    def _number(self, chart: str) -> int:
        rows = self.figures.rulebook.charts[chart].rows
        return max(0, next((row.number for row in rows if row.key == self.difficulty), 0))

    def settle(self, outcome: Outcome, result: Result) -> Outcome:
        state, told = self._won() if result.passed else self._lost(result.face)
        difference = Difference.between(self.figures.state, state)
        return outcome.model_copy(update={"consequences": tuple(told), "difference": difference})

    def _won(self) -> Told:
        state, worth = self.figures.state, self._number("feat_renown")
        if not worth:
            return state, []
        if not self.witnessed:
            return state, ["Nobody saw it, so it earns no renown."]
        name = self.figures.rulebook.charts["feat_difficulty"].row(self.difficulty).name
        tally = FeatRenown.find(state, plain(name)) or FeatRenown(name=name)
        earned = min(worth, self._number("feat_renown_limit") - tally.points)
        if earned <= 0:
            return state, [f"{name} Feats have brought all the renown that they can."]
        after = (Epithet.find(state, self.epithet) or Epithet(name=OWN_NAME)).gaining(earned)
        state = tally.but(points=tally.points + earned).put_in(state)
        told = f"Word spreads: {renown_points(earned)} for “{after.name}”."
        return after.put_in(state), [told]

    def _lost(self, face: int) -> Told:
        book, state, told = self.figures.rulebook, self.figures.state, []
        penalty = self._number("feat_penalty")
        if not (penalty and self.attributes):
            return state, []
        if face == 1:
            return state, ["A natural 1: the failure costs nothing."]
        if face == SIDES:
            penalty *= 2
            told.append("A natural 20 doubles the penalty.")
        for key in (
            self.attributes if book.is_on("penalise_every_attribute") else self.attributes[:1]
        ):
            stat = book.stats[key]
            if (points := min(penalty, self.figures.totals[key] - stat.low)) > 0:
                state = strained(book, state, key, points, self.today)
                told.append(f"{signed(-points)} to {stat.name}, easing by 1 a week.")
            else:
                told.append(f"{stat.name} can fall no lower.")
        return state, told
