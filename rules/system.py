"""What Tenday asks of a game. Nothing outside a game's own package knows which game it is."""

from typing import Protocol

from rules.checks import Attempt, Check, Contestant, Offer
from rules.rulebook import Rulebook, SkillRef
from rules.sheet import Sheet, SkillLine
from rules.state import State


class GameSystem(Protocol):
    rulebook: Rulebook

    def sheet(self, state: State) -> Sheet: ...

    def skill_lines(self, state: State, refs: list[SkillRef]) -> list[SkillLine]:
        """Any skills as they stand for this character, trained or not."""

    def with_skill(self, state: State, ref: SkillRef, level: int | None, progress: int) -> State:
        """Write a skill onto a sheet, free of charge."""

    def credit(self, state: State, ref: SkillRef, points: int) -> State:
        """Put points into a skill, gaining whatever levels they pay for."""

    def faults(self, state: State) -> list[str]:
        """What on a sheet breaks the rules. A DM may let any of it stand."""

    def offer(self, actor: Contestant, what: str, *, opposed: bool) -> Offer: ...

    def check(self, actor: Contestant, attempt: Attempt, opponent: Contestant | None) -> Check: ...
