"""A roll made in two steps: the actor's dice now, and an opponent's when they answer."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.checks.rolls import Check, Outcome
from rules.expressions.dice import Dice, Side
from rules.records import Record


class RecordedDie(Record):
    """A die that has been rolled."""

    side: Side
    sides: int
    face: int


class _OpponentsTurn(Exception):
    pass


class Replay:
    """Replays recorded dice while their side and size match the request, then rolls new ones."""

    def __init__(self, rolled: Iterable[RecordedDie], then: Dice) -> None:
        self._left, self._then = deque(rolled), then

    def roll(self, sides: int, side: Side = "actor") -> int:
        if self._left and (self._left[0].side, self._left[0].sides) == (side, sides):
            return self._left.popleft().face
        self._left.clear()
        return self._then.roll(sides, side)


@dataclass
class _Recorder:
    source: Dice
    rolled: list[RecordedDie] = field(default_factory=list)

    def roll(self, sides: int, side: Side = "actor") -> int:
        if side == "opponent":
            raise _OpponentsTurn
        self.rolled.append(RecordedDie(side=side, sides=sides, face=self.source.roll(sides, side)))
        return self.rolled[-1].face


@dataclass
class DiceRecording:
    """Records the dice rolled before an opponent's first, to reuse them for several checks."""

    source: Dice
    rolled: list[RecordedDie] = field(default_factory=list)

    def roll_until_opponent(self, check: Check) -> Outcome | None:
        """Roll up to the opponent's first die. Returns the outcome if no such die is needed."""
        recorder = _Recorder(Replay(self.rolled, self.source))
        try:
            return check.roll(recorder)
        except _OpponentsTurn:
            return None
        finally:
            self.rolled = max(self.rolled, recorder.rolled, key=len)
