"""The Wildspace supplement to the percentile game, as Tenday sees it."""

from pathlib import Path

from rules.systems.percentile.system import Percentile
from rules.systems.wildspace.attacks import Attacks
from rules.systems.wildspace.climbing import Climbing
from rules.systems.wildspace.encounters import WildspaceEncounters
from rules.systems.wildspace.figures import WildspaceFigures
from rules.systems.wildspace.learning import WildspaceLearning
from rules.systems.wildspace.slot_panel import SlotPanel
from rules.systems.wildspace.slot_tests import SlotTests
from rules.systems.wildspace.sound import SoundAnalyses
from rules.systems.wildspace.style import Styles


class Wildspace(Percentile):
    data = Path(__file__).parent / "data"
    contents = (
        *Percentile.contents,
        SlotPanel,
        SlotTests,
        SoundAnalyses,
        Styles,
        Climbing,
        Attacks,
    )

    figures_class = WildspaceFigures
    learning_class = WildspaceLearning
    encounters_class = WildspaceEncounters
