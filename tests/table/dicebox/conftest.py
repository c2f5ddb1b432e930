import pytest

from tests.factories import make_character


@pytest.fixture
def lira(table):
    """Her Singing is 6 + 2 × 2."""
    return make_character(table.player, skills="Singing 2\nClimbing 1\nMusician (Lute) 1")


@pytest.fixture
def oren(table):
    return make_character(table.other, "Oren", skills="Singing 1")


@pytest.fixture
def harl(table):
    return make_character(table.dm, "Harl", stats={"strength": 77})
