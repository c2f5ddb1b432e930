"""What a Honan owes the Temple."""

from collections.abc import Iterable

from rules.catalogue.rulebook import Rulebook
from rules.character.belongings import Levy
from rules.character.state import State
from rules.game import Chapter
from rules.systems.world_of_empire.learning import HONAN_STYLES


def levies(rulebook: Rulebook, state: State) -> list[Levy]:
    percent = int(rulebook.settings["honan_tithe"].value)
    if not percent or all(state.level_in(style) is None for style in HONAN_STYLES):
        return []
    income, payee = "Pay for martial services", "the Temple of Silver and Gold"
    return [Levy("tithe", "Honan tithe", income, percent, payee)]


class Tithe(Chapter):
    def levies(self, state: State) -> Iterable[Levy]:
        return levies(self.book, state)
