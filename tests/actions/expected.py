"""What a line of the table says: an action, how each member fares, and its arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tests.actions.scene import Scene

DONE, FORBIDDEN, HIDDEN, REFUSED = "done", "Forbidden", "Hidden", "Refusal"


class Results(NamedTuple):
    dm: str
    player: str
    other: str
    spectator: str = FORBIDDEN


ANY_MEMBER = Results(DONE, DONE, DONE, DONE)
ANY_PLAYER = Results(DONE, DONE, DONE)
OWNER = Results(DONE, DONE, FORBIDDEN)
OWNER_UNSEEN = Results(DONE, DONE, HIDDEN)
OWNER_ALONE = Results(HIDDEN, DONE, HIDDEN)
DM = Results(DONE, FORBIDDEN, FORBIDDEN)
DM_UNSEEN = Results(DONE, HIDDEN, HIDDEN)


@dataclass
class Case:
    service: Callable[..., Any]
    results: Results
    arguments: Callable[[Scene], dict[str, Any]] = lambda scene: {}
    about: str = ""
    when_archived: bool = False
    game: str = "world-of-empire"

    def __str__(self):
        return f"{self.service.__module__}.{self.service.__name__} {self.about}".strip()
