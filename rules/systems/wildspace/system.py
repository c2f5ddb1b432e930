"""The Wildspace supplement to the percentile game, as Tenday sees it."""

from pathlib import Path

from rules.systems.percentile.system import Percentile


class Wildspace(Percentile):
    data = Path(__file__).parent / "data"
