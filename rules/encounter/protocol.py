"""What a fight asks of a game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from rules.character.conditions import ALL_ROLLS
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.checks.rolls import Outcome
from rules.encounter.fight import Combatant
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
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


@dataclass(frozen=True, slots=True)
class Prospect:
    """What to know before making a move."""

    terms: str = ""
    """Without any of a target's numbers."""
    chances: dict[str, Fraction] = field(default_factory=dict)
    """By what may happen, such as `to hit`. They depend on the target, as `against` does."""
    against: str = ""
    guesses: dict[str, Fraction] = field(default_factory=dict)
    """For someone who may not know the target's numbers: the first chance against usual ones."""
    dice: tuple[int, ...] = ()
    """The sides of the actor's dice, in order. All are thrown, whatever the target's numbers."""
    is_own: bool = False
    """Whether the chances owe nothing to the target's numbers, and so may be shown to anyone."""


def all_hits(waiting: int) -> list[Input]:
    """For a move that enters what waiting hits do."""
    hint = "Otherwise it is for the first, and the rest still wait."
    return (
        [Input("all_hits", f"For all {waiting} hits", "switch", True, hint)] if waiting > 1 else []
    )


class Move(ABC):
    """Something that one combatant does, or that the DM does to them."""

    key: str
    label: str
    verb: str = ""
    """On the button that makes it, if not the label."""
    summary: str = ""
    group: str = ""
    """The moves of a group share one button."""
    when: Literal["turn", "any", "dm"] = "turn"
    """When a player may make it. A DM makes any at any time."""
    targeted: bool = False
    rolls: bool = False
    """Whether it throws dice of the actor's."""
    prominent: bool = False
    """Offered at once: on their turn or, if it is the DM's, until it has been made."""
    pressing: bool = False
    """Offered at once whoever has the turn, as the answer to something that has just happened."""

    def __init__(self, scene: "Scene", who: str) -> None:
        self.scene, self.who = scene, who

    @property
    def actor(self) -> Combatant:
        return self.scene[self.who]

    def inputs(self) -> list[Input]:
        return []

    def prospect(self, answers: Answers, target: str) -> Prospect:
        """Raises a `Refusal` if the move cannot be made like this."""
        return Prospect()

    @abstractmethod
    def make(self, answers: Answers, target: str, dice: Dice) -> None: ...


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
        """The stand-in for a sheet, from the answers to `foe_questions`."""
        return self.game.average()

    def initiative(self, scene: "Scene", who: str) -> Initiative:
        score = scene[who].set_initiative or 0
        return Initiative(score, (-score,))

    def standing(self, scene: "Scene", who: str) -> Standing:
        return Standing([])

    def fallen(self, state: State) -> str:
        """Why someone with this sheet can take no turns, if they cannot. Everyone is told."""
        return ""

    def moves(self, scene: "Scene", who: str) -> list[Move]:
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
