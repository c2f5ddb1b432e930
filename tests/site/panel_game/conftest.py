import pytest

from rules.systems import GAMES
from tests.factories import make_character
from tests.site.panel_game.vigil import Vigil


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setitem(GAMES, "vigil", Vigil)
    return "vigil"


@pytest.fixture
def wren(table):
    stats = {"nerve": 50, "nerve_modifier": 5}
    return make_character(
        table.player, "Wren", stats=stats, skills="Hunting 34", points=30, money=12_00
    )
