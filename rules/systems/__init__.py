"""The games that Tenday ships with."""

from functools import cache, lru_cache

from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.names import Index, either
from rules.rulebook import Rulebook, read_catalogue
from rules.schema import Catalogue
from rules.system import GameSystem
from rules.systems.world_of_empire.system import WorldOfEmpire

GAMES = {"world-of-empire": WorldOfEmpire}


@cache
def _catalogue(key: str) -> Catalogue:
    return read_catalogue(GAMES[key].data)


@cache
def _load(key: str) -> GameSystem:
    return GAMES[key](Rulebook(_catalogue(key)))


@lru_cache(maxsize=64)
def with_house_rules(key: str, house_rules: str) -> GameSystem:
    """A game under some house rules, given as JSON so that they are compiled only once."""
    changed = HouseRules.model_validate_json(house_rules).laid_over(_catalogue(key))
    return GAMES[key](Rulebook(changed))


def get_system(name: str) -> GameSystem:
    """A game by its key or its name. Its catalogue is read once in each process."""
    if name in GAMES:
        return _load(name)
    keys = Index[str]("game")
    for key in GAMES:
        keys.add(key, key)
    if name not in keys:
        raise Refusal(f"There is no game called “{name[:60]}”. Choose {either(GAMES)}.")
    return _load(keys.find(name))
