"""The games that Tenday ships with."""

from functools import cache

from rules.names import Index
from rules.rulebook import Rulebook, read_catalogue
from rules.system import GameSystem
from rules.systems.world_of_empire.system import WorldOfEmpire

GAMES = {"world-of-empire": WorldOfEmpire}


@cache
def _load(key: str) -> GameSystem:
    return GAMES[key](Rulebook(read_catalogue(GAMES[key].data)))


def get_system(name: str) -> GameSystem:
    """A game by its key or its name. Its catalogue is read once in each process."""
    if name in GAMES:
        return _load(name)
    keys = Index[str]("game")
    for key in GAMES:
        keys.add(key, key)
    return _load(keys.find(name))
