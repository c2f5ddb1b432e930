import pytest

from tests.characters.conftest import (  # noqa: F401
    every_state_is_the_sum_of_its_ledger,
    private_sheets,
)
from tests.factories import make_character


@pytest.fixture
def lira(table):
    """Every secondary stat is 6, so a rating is 6 + 2 × level: Stealth 12, Climbing 8."""
    return make_character(table.player, "Lira", skills="Stealth 3\nClimbing 1", points=50)


@pytest.fixture
def oren(table):
    """Attentiveness 8, Climbing 12."""
    return make_character(table.other, "Oren", skills="Attentiveness 1\nClimbing 3")


@pytest.fixture
def harl(table):
    """An NPC with Stealth 16."""
    return make_character(table.dm, "Harl", skills="Stealth 5")


@pytest.fixture
def physical_dice(table):
    table.campaign.physical_dice = True
    table.campaign.save()
