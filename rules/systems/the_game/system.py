"""The Game, as Tenday sees it."""

from pathlib import Path

from rules.basic.game import BasicGame


class TheGame(BasicGame):
    data = Path(__file__).parent / "data"
    die = 20
