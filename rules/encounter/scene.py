"""A fight with its combatants' sheets, as one step of it changes them in memory."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rules.character.state import Condition, State
from rules.encounter.account import Detail, Told
from rules.encounter.fight import Combatant, Fight, Timer

if TYPE_CHECKING:
    from rules.game import Game


class Scene:
    def __init__(
        self, game: "Game", fight: Fight, sheets: Mapping[str, State], today: int = 0
    ) -> None:
        self.game, self.rules, self.today = game, game.encounters, today
        self.fight, self.sheets = fight, dict(sheets)
        self.account: list[Told] = []
        self.written: dict[str, list[str]] = defaultdict(list)
        """For the ledger: what has been done to each sheet."""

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
        """Add to the account. `figures` are numbers of everyone whom it is about."""
        secret = not self.round or any(self[who].hidden for who in about)
        told = Told(text=text, about=about, secret=secret, round=self.round, **more)
        if figures:
            told = told.but(details=(Detail(whose=about, text=figures), *told.details))
        self.account.append(told)
