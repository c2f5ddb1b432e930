import pytest

from rules.expressions.dice import FixedDice, RandomDice
from table.calls import contests
from table.checks import recording
from tests.factories import make_character


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next. It fails if it wants any other."""
    fixed = FixedDice()

    def source(seed=None):
        return fixed if seed is None else RandomDice(seed)

    for module in (recording, contests):
        monkeypatch.setattr(module, "RandomDice", source)
    yield fixed.left
    assert not fixed.left


@pytest.fixture
def garth(table):
    """Pick Pockets 13, as in the rulebook's example."""
    skills = "Pick Pockets 3, Persuasion 2"
    return make_character(table.player, "Garth", skills=skills, stats={"dexterity": 14}, points=20)


@pytest.fixture
def physical(table):
    table.campaign.physical_dice = True
    table.campaign.save()


@pytest.fixture
def private_sheets(table):
    table.campaign.open_sheets = False
    table.campaign.save()
