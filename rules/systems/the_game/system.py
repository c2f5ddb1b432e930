"""The Game, as Tenday sees it."""

from pathlib import Path

from rules.basic.game import BasicGame
from rules.systems.the_game.body.chapter import Health
from rules.systems.the_game.body.ending import BodyConditions
from rules.systems.the_game.body.fighting.encounters import Fights
from rules.systems.the_game.figures import GameFigures


class TheGame(BasicGame):
    data = Path(__file__).parent / "data"
    die = 20
    figures_class = GameFigures
    conditions_class = BodyConditions
    encounters_class = Fights
    contents = (Health,)
