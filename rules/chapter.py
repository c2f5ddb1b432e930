"""One subject of a game's rules, and every place where it can have a say."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules.catalogue.held import HeldTrait
from rules.catalogue.rulebook import SkillRef
from rules.character.figures import Figures
from rules.character.levies import Levy
from rules.character.state import Item, State
from rules.checks.procedure import Procedure
from rules.checks.rolls import Button, Contestant, Remark
from rules.downtime.loop import DayHooks
from rules.operations.operation import SheetOperation
from rules.sheet.panels import Panel

if TYPE_CHECKING:
    from rules.game import Game


class Chapter(DayHooks):
    """Override what the subject needs. Each method has nothing to say by default."""

    def __init__(self, game: "Game") -> None:
        self.game, self.book = game, game.rulebook

    def panels(self, figures: Figures) -> Iterable[Panel]:
        return ()

    def buttons(self, figures: Figures) -> Iterable[tuple[str, Button]]:
        """Rolls, each with the line of the sheet that carries it: `skill:ID`."""
        return ()

    def operations(self, figures: Figures) -> Iterable[tuple[str, SheetOperation]]:
        """Those outside a panel, each with its line: `skill:ID`, `item:ID` or `stat:KEY`."""
        return ()

    def skill_note(self, figures: Figures, ref: SkillRef) -> str:
        """What a skill's rule comes to for this character."""
        return ""

    def trait_remarks(self, held: HeldTrait) -> Iterable[Remark]:
        return ()

    def item_notes(self, figures: Figures) -> Iterable[tuple[str, str]]:
        """The numbers of each piece of gear in a line, after its id."""
        return ()

    def usual_gear(self, item: Item) -> Item | None:
        return None

    def equipped(self, state: State) -> State:
        return state

    def levies(self, state: State) -> Iterable[Levy]:
        return ()

    def procedure(self, actor: Contestant, what: str) -> Procedure | None:
        """How to roll something, if this chapter knows. A later chapter overrules an earlier."""
        return None

    def faults(self, figures: Figures) -> Iterable[str]:
        return ()

    def party_panels(self, party: Sequence[Contestant]) -> Iterable[Panel]:
        return ()
