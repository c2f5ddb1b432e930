"""What Tenday asks of a game. Nothing outside a game's own package knows which game it is."""

from collections.abc import Sequence
from typing import Protocol

from rules.catalogue.rulebook import Rulebook, SkillRef
from rules.character.conditions import ConditionRules
from rules.character.levies import Levy
from rules.character.state import Item, State
from rules.checks.groups import GroupRules
from rules.checks.rolls import Attempt, Check, Contestant, Offer, Question
from rules.creation.protocol import Builder, Circumstances
from rules.downtime.protocol import Downtime
from rules.encounter.protocol import EncounterRules
from rules.sheet.gear import GearKind
from rules.sheet.lines import Sheet, SkillLine
from rules.sheet.panels import Panel


class GameSystem(Protocol):
    rulebook: Rulebook
    gear_kinds: dict[str, GearKind]

    @property
    def die(self) -> int:
        """The sides of the die that most rolls take."""

    @property
    def rolls_under(self) -> bool:
        """Whether a low face on that die is a good one."""

    @property
    def downtime(self) -> Downtime: ...

    @property
    def groups(self) -> GroupRules: ...

    @property
    def conditions(self) -> ConditionRules: ...

    @property
    def encounters(self) -> EncounterRules: ...

    def sheet(self, state: State) -> Sheet: ...

    def party_panels(self, party: Sequence[Contestant]) -> list[Panel]:
        """What the DM should know of the players' characters taken together."""

    def skill_lines(self, state: State, refs: list[SkillRef]) -> list[SkillLine]:
        """Any skills as they stand for this character, trained or not."""

    def with_skill(self, state: State, ref: SkillRef, level: int | None, progress: int) -> State:
        """Write a skill onto a sheet, free of charge."""

    def credit(self, state: State, ref: SkillRef, points: int) -> State:
        """Put points into a skill, gaining whatever levels they pay for."""

    def average(self) -> State:
        """Someone with middling stats and nothing else."""

    def usual_gear(self, item: Item) -> Item | None:
        """The item with the numbers that go with its name, if that names a weapon or the like."""

    def equipped(self, state: State) -> State:
        """Whatever follows from a change of equipment."""

    def decide(self, state: State, key: str, answer: str) -> State:
        """Settle one of the sheet's open decisions, and pay its price."""

    def builder(self, draft: object, state: State, circumstances: Circumstances) -> Builder:
        """A character in the making, from its draft as JSON. A new one's is `{}`."""

    def faults(self, state: State) -> list[str]:
        """What on a sheet breaks the rules. A DM may let any of it stand."""

    def levies(self, state: State) -> list[Levy]:
        """What this character owes on some kinds of income."""

    def offer(self, actor: Contestant, what: str, *, opposed: bool) -> Offer: ...

    def opposition(
        self, actor: Contestant, attempt: Attempt, opponent: Contestant | None
    ) -> list[Question]:
        """The switches on an opponent's side. Given no sheet, those that anyone might have."""

    def check(self, actor: Contestant, attempt: Attempt, opponent: Contestant | None) -> Check: ...
