from typing import Protocol

from rules.rulebook import Rulebook


class GameSystem(Protocol):
    rulebook: Rulebook
