"""`Scene`, a fight being changed in memory, and `Encounters`, a game's rules for it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.character.conditions import ALL_ROLLS
from rules.character.figures import Figures
from rules.character.state import Condition, State
from rules.checks.core import GameCore
from rules.checks.rolls import Outcome
from rules.encounter.account import AccountDetail, AccountEntry
from rules.encounter.fight import Combatant, Fight, Timer
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.operations.operation import FightOperation
from rules.sheet.fighting import Fighting
from rules.values import Part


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
class FighterSummary:
    gauges: list[Gauge]
    way: str = ""
    notes: list[str] = field(default_factory=list)
    evident: list[str] = field(default_factory=list)
    """Notes that anyone may see. The other fields are as private as the sheet."""


@dataclass(frozen=True, slots=True)
class RoundCount:
    rounds: int
    outlasts: bool = False
    """Whether it goes on after the fight, if its time is not up."""


def all_hits(waiting: int) -> list[Input]:
    """A switch to apply the DM's entry to every pending hit, if there are several."""
    hint = "Otherwise it is for the first, and the rest still wait."
    return (
        [Input("all_hits", f"For all {waiting} hits", "switch", True, hint)] if waiting > 1 else []
    )


class Scene:
    """A fight with its combatants' sheets."""

    def __init__(
        self, rules: "Encounters", fight: Fight, sheets: Mapping[str, State], today: int = 0
    ) -> None:
        self.game, self.rules, self.today = rules.game, rules, today
        self.fight, self.sheets = fight, dict(sheets)
        self.account: list[AccountEntry] = []
        self.written: dict[str, list[str]] = defaultdict(list)
        """Summaries of the changes to each combatant's sheet, for the ledger."""

    def __getitem__(self, who: str) -> Combatant:
        return next(combatant for combatant in self.fight.combatants if combatant.id == who)

    @property
    def round(self) -> int:
        return self.fight.round

    @property
    def present(self) -> list[str]:
        return [combatant.id for combatant in self.fight.order()]

    def state(self, who: str) -> State:
        return self[who].numbers or self.sheets[who]

    def change(self, who: str, **changes: Any) -> None:
        changed = (c.but(**changes) if c.id == who else c for c in self.fight.combatants)
        self.fight = self.fight.but(combatants=tuple(changed))

    def mark(self, who: str, **marks: int) -> None:
        """Set some of the game's counts. One that stands at 0 is not kept."""
        self.change(who, marks={key: n for key, n in (self[who].marks | marks).items() if n})

    def put(self, who: str, id_: str, condition: Condition | None, summary: str) -> None:
        """Start or end a condition, on the real sheet if there is one."""
        self.write(who, self.game.conditions.put(self.state(who), id_, condition), summary)

    def write(self, who: str, state: State, summary: str) -> None:
        """Change a combatant's numbers, on the real sheet if there is one."""
        if self[who].numbers:
            self.change(who, numbers=state)
        else:
            self.sheets[who] = state
            self.written[who].append(summary)

    def time(self, who: str, id_: str, through: int) -> None:
        timer = Timer(condition=self.state(who).conditions[id_], through=through)
        self.change(who, timers=self[who].timers | {id_: timer})

    def new_id(self, who: str, prefix: str) -> str:
        """An id that none of a combatant's conditions has."""
        taken = self.state(who).conditions
        ids = (f"{prefix}{who}-{number}" for number in range(len(taken) + 1))
        return next(id_ for id_ in ids if id_ not in taken)

    def tell(self, text: str, *about: str, figures: str = "", **more: Any) -> None:
        """Add to the account. Only readers of every sheet in `about` are shown `figures`."""
        secret = not self.round or any(self[who].hidden for who in about)
        told = AccountEntry(text=text, about=about, secret=secret, round=self.round, **more)
        if figures:
            told = told.but(details=(AccountDetail(whose=about, text=figures), *told.details))
        self.account.append(told)


class Encounters:
    """Rounds, turns and timed effects, in the DM's order. A game's combat is a subclass."""

    def __init__(self, game: GameCore) -> None:
        self.game, self.rulebook = game, game.rulebook

    @property
    def foe_inputs(self) -> list[Input]:
        return []

    @property
    def effect_targets(self) -> dict[str, tuple[str, ...]]:
        """The targets that a timed effect can have, by label."""
        return {"All rolls": (ALL_ROLLS,)}

    @property
    def order_rule(self) -> Part | None:
        """The initiative rule in words, if it is a house rule and not in the game's text."""
        return None

    def fighting(self, figures: Figures) -> Fighting:
        """The ways of fighting that a sheet shows."""
        return Fighting()

    def foe(self, answers: Answers) -> State:
        """The stand-in for a sheet, from the answers to `foe_inputs`."""
        return self.game.average()

    def initiative(self, scene: Scene, who: str) -> Initiative:
        score = scene[who].set_initiative or 0
        return Initiative(score, (-score,))

    def standing(self, scene: Scene, who: str) -> FighterSummary:
        return FighterSummary([])

    def fallen(self, state: State) -> str:
        """Why someone with this sheet can take no turns, if they cannot. Everyone is told."""
        return ""

    def moves(self, scene: Scene, who: str) -> list[FightOperation]:
        """What a combatant can do now, and what the DM can do to them."""
        return []

    def move_for(self, what: str) -> str:
        """The key of the move that a sheet's roll becomes in a fight, if it becomes one.

        Raises a `Refusal` for a roll that has no place in a fight.
        """
        return ""

    def span(self, condition: Condition) -> RoundCount | None:
        """How long a condition lasts, if that can be counted in rounds."""
        return None

    def begin_round(self, scene: Scene, who: str, dice: Dice) -> None:
        pass

    def end_round(self, scene: Scene, who: str, dice: Dice) -> None:
        pass

    def after_casting(self, scene: Scene, who: str, what: str, outcome: Outcome) -> None:
        pass
