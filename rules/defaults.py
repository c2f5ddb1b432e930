"""Conditions, group rolls and fights for a game that has no rules of its own for them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.character.conditions import ALL_ROLLS, Usual, effects_on
from rules.character.state import Condition, State
from rules.checks.groups import Effort
from rules.checks.rolls import Attempt, Contestant, Outcome, Question
from rules.encounter.protocol import Answers, Initiative, Move, Span, Standing
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.values import Part

if TYPE_CHECKING:
    from rules.game import BasicGame


class Conditions:
    def __init__(self, game: "BasicGame") -> None:
        self.game = game

    def wound(self, state: State, name: str, minus: int, days: int) -> Condition:
        return Condition(name=name, effects=effects_on(ALL_ROLLS, -minus), heals_in=days)

    def usual(self, state: State) -> dict[str, Usual]:
        return {}

    def put(self, state: State, id_: str, condition: Condition | None) -> State:
        return state.put("conditions", id_, condition)


class Groups:
    """Everyone rolls for themselves."""

    terms = frozenset({"modifier"})
    stand_ins = frozenset[str]()
    summary = ""

    def shares(self, what: str) -> bool:
        return False

    def questions(self, what: str) -> list[Question]:
        return []

    def effort(self, group: Sequence[Contestant], attempt: Attempt) -> Effort:
        raise Refusal("In this game everyone rolls for themselves.")


class Encounters:
    """Rounds, turns and passing effects. The DM sets the order."""

    def __init__(self, game: "BasicGame") -> None:
        self.game = game

    @property
    def foe_questions(self) -> list[Question]:
        return []

    @property
    def effect_targets(self) -> dict[str, tuple[str, ...]]:
        return {"All rolls": (ALL_ROLLS,)}

    @property
    def order_rule(self) -> Part | None:
        return None

    def foe(self, answers: Answers) -> State:
        return self.game.average()

    def initiative(self, scene: Scene, who: str) -> Initiative:
        score = scene[who].set_initiative or 0
        return Initiative(score, (-score,))

    def standing(self, scene: Scene, who: str) -> Standing:
        return Standing([])

    def fallen(self, state: State) -> str:
        return ""

    def moves(self, scene: Scene, who: str) -> list[Move]:
        return []

    def move_for(self, what: str) -> str:
        return ""

    def span(self, condition: Condition) -> Span | None:
        return None

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        pass

    def end_round(self, scene: Scene, who: str, dice: Dice) -> None:
        pass

    def after_casting(self, scene: Scene, who: str, what: str, outcome: Outcome) -> None:
        pass
