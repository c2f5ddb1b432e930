"""What each subject of the game adds to a sheet, and which rolls it has rules for."""

from collections.abc import Iterable, Iterator

from rules.catalogue.held import HeldTrait
from rules.catalogue.rulebook import SkillRef
from rules.chapter import Chapter
from rules.character.figures import Figures
from rules.character.levies import Levy
from rules.character.state import Item, State
from rules.checks.procedure import Procedure
from rules.checks.rolls import Button, Contestant, Remark
from rules.systems.world_of_empire import decisions, notes, tithe
from rules.systems.world_of_empire.procedures import procedures
from rules.systems.world_of_empire.procedures.ordinary import Ordinary
from rules.systems.world_of_empire.remarks import remarks
from rules.systems.world_of_empire.usual_gear import usual_gear


class Rolls(Chapter):
    def buttons(self, figures: Figures) -> Iterator[tuple[str, Button]]:
        for found in procedures(figures, Contestant("", figures.state)).values():
            if found.button:
                yield found.source, Button(found.what, found.button)

    def procedure(self, actor: Contestant, what: str) -> Procedure:
        figures = self.game.figures(actor.state)
        return procedures(figures, actor).get(what) or Ordinary(figures, actor, what)


class Attributes(Chapter):
    def trait_remarks(self, held: HeldTrait) -> Iterable[Remark]:
        return remarks(self.book, held)


class Skills(Chapter):
    def skill_note(self, figures: Figures, ref: SkillRef) -> str:
        return notes.skill_note(figures, ref)


class Equipment(Chapter):
    def item_notes(self, figures: Figures) -> Iterable[tuple[str, str]]:
        return notes.item_notes(figures).items()

    def usual_gear(self, item: Item) -> Item | None:
        return usual_gear(self.book, item)

    def equipped(self, state: State) -> State:
        return decisions.equipped(state)


class Tithe(Chapter):
    def levies(self, state: State) -> Iterable[Levy]:
        return tithe.levies(self.book, state)
