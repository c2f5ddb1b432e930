"""What a fight asks of a game."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.character.conditions import ALL_ROLLS
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.checks.rolls import Outcome
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import FightOperation
from rules.sheet.fighting import Fighting
from rules.values import Part

if TYPE_CHECKING:
    from rules.encounter.scene import Scene
    from rules.game import Game


@dataclass(frozen=True, slots=True)
class Initiative:
    score: int
    rank: tuple[int, ...]
    """The lowest acts first. After the score come whatever numbers break a tie."""


@dataclass(frozen=True, slots=True)
class Gauge:
    """A number to keep an eye on: Defense, pain, hit points."""

    label: str
    number: int
    limit: int | None = None
    alarming: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    gauges: list[Gauge]
    way: str = ""
    notes: list[str] = field(default_factory=list)
    evident: list[str] = field(default_factory=list)
    """What anyone can see. All the rest is as private as a sheet."""


@dataclass(frozen=True, slots=True)
class Span:
    rounds: int
    outlasts: bool = False
    """Whether it goes on after the fight, if its time is not up."""


def all_hits(waiting: int) -> list[Input]:
    """For a move that enters what waiting hits do."""
    hint = "Otherwise it is for the first, and the rest still wait."
    return (
        [Input("all_hits", f"For all {waiting} hits", "switch", True, hint)] if waiting > 1 else []
    )


class Encounters:
    """Rounds, turns and passing effects, in the DM's order. A game's combat is a subclass."""

    def __init__(self, game: "Game") -> None:
        self.game, self.rulebook = game, game.rulebook

    @property
    def foe_inputs(self) -> list[Input]:
        return []

    @property
    def effect_targets(self) -> dict[str, tuple[str, ...]]:
        """What a passing effect can act on, by name."""
        return {"All rolls": (ALL_ROLLS,)}

    @property
    def order_rule(self) -> Part | None:
        """The order in words, if it is a house rule and not the text's."""
        return None

    def fighting(self, figures: Figures) -> Fighting:
        """The ways of fighting that a sheet shows."""
        return Fighting()

    def foe(self, answers: Answers) -> State:
        """The stand-in for a sheet, from the answers to `foe_inputs`."""
        return self.game.average()

    def initiative(self, scene: "Scene", who: str) -> Initiative:
        score = scene[who].set_initiative or 0
        return Initiative(score, (-score,))

    def standing(self, scene: "Scene", who: str) -> Standing:
        return Standing([])

    def fallen(self, state: State) -> str:
        """Why someone with this sheet can take no turns, if they cannot. Everyone is told."""
        return ""

    def moves(self, scene: "Scene", who: str) -> list[FightOperation]:
        """What a combatant can do now, and what the DM can do to them."""
        return []

    def move_for(self, what: str) -> str:
        """The key of the move that a sheet's roll becomes in a fight, if it becomes one.

        Raises a `Refusal` for a roll that has no place in a fight.
        """
        return ""

    def span(self, condition: Condition) -> Span | None:
        """How long a condition lasts, if that can be counted in rounds."""
        return None

    def begin_round(self, scene: "Scene", who: str, dice: Dice) -> None:
        pass

    def end_round(self, scene: "Scene", who: str, dice: Dice) -> None:
        pass

    def after_casting(self, scene: "Scene", who: str, what: str, outcome: Outcome) -> None:
        pass
