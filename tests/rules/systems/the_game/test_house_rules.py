import pytest

from rules.expressions.dice import RandomDice
from tests.rules.systems.the_game.support import GAME, Hero, house

ROLLS = ["stat:fitness", "skill:sight", "skill:doctor", "resist:any", "feat:lifting", "renown:monk"]


def extreme(setting, end):
    if isinstance(setting.value, bool):
        return end == "high"
    if isinstance(setting.value, str):
        return {"low": "-999", "zero": "0", "high": "999"}[end]
    return setting.high if end == "high" else setting.low


@pytest.mark.parametrize("end", ["low", "zero", "high"])
def test_the_game_can_be_played_with_every_setting_at_an_extreme(end):
    game = house(**{key: extreme(setting, end) for key, setting in GAME.rulebook.settings.items()})
    hero = Hero(game, skills={"Sight": 1, "Doctor": 5}, renown={"Monk": 3})
    hero.do("load", load=90)
    assert hero["encumbrance"] <= 0 <= hero["movement"]
    for what in ROLLS:
        check = hero.check(what)
        odds = check.odds()
        assert 0 <= odds.success + odds.fumble <= 1
        assert check.roll(RandomDice(1)).headline
    hero.live(40)
    assert hero.renown == {"Monk": 3}


def test_a_blow_struck_from_the_sheet_does_the_least_damage_of_the_house():
    hero = Hero(house(least_damage=0), fitness=2)
    assert hero.roll("damage:blow", 1).headline == "0 damage"


def test_encumbrance_is_marked_as_a_house_rule():
    hero = Hero()
    hero.do("load", load=45)
    parts = hero.sheet.stats["encumbrance"].value.parts
    assert [(part.amount, part.house_rule) for part in parts] == [(-3, True)]
