"""The percentile game, as Tenday sees it."""

from pathlib import Path

from rules.basic.game import BasicGame


class Percentile(BasicGame):
    data = Path(__file__).parent / "data"
    die = 100
