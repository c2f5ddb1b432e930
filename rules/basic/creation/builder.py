"""A builder for any game that buys skills from a budget."""

from typing import TYPE_CHECKING, Any

from rules.creation import Circumstances
from rules.state import State

if TYPE_CHECKING:
    from rules.basic.game import BasicGame


class Builder(Any):  # type: ignore[misc]
    def __init__(
        self, game: "BasicGame", draft: object, state: State, circumstances: Circumstances
    ) -> None:
        self.game = game
