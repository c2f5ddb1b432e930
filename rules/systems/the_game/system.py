"""The Game, as Tenday sees it."""

from pathlib import Path

from rules.game import Game
from rules.systems.the_game.body.chapter import BodyConditions, Health
from rules.systems.the_game.body.downtime import TheGameDowntime
from rules.systems.the_game.body.fighting.encounters import TheGameEncounters
from rules.systems.the_game.feats_chapter import Feats
from rules.systems.the_game.figures import TheGameFigures
from rules.systems.the_game.learning import Improvement, TheGameLearning
from rules.systems.the_game.renown import Renown
from rules.systems.the_game.retinue import Retinue
from rules.systems.the_game.rolls import CalledChecks, Checks
from rules.systems.the_game.society import Society


class TheGame(Game):
    data = Path(__file__).parent / "data"
    die = 20
    figures_class = TheGameFigures
    downtime_class = TheGameDowntime
    conditions_class = BodyConditions
    encounters_class = TheGameEncounters
    learning_class = TheGameLearning
    groups_class = CalledChecks
    contents = (Checks, Feats, Improvement, Society, Renown, Retinue, Health)
