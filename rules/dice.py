"""Where the engine's dice come from."""

import random
import secrets
from collections import deque
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class RandomDice:
    """Fair dice from the operating system, or a repeatable run of them from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._source = secrets.SystemRandom() if seed is None else random.Random(seed)  # noqa: S311

    def roll(self, sides: int) -> int:
        return self._source.randint(1, sides)


class FixedDice:
    """Dice that have been rolled already, in the order they are needed."""

    def __init__(self, *faces: int) -> None:
        self.left = deque(faces)

    def roll(self, sides: int) -> int:
        face = self.left.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"A d{sides} cannot show {face}.")
        return face
