"""The Game, as Tenday sees it."""

from pathlib import Path

from rules.basic.game import BasicGame
from rules.systems.the_game.figures import GameFigures


class TheGame(BasicGame):
    data = Path(__file__).parent / "data"
    die = 20
    figures_class = GameFigures
