import pytest

from characters import ledger
from characters.models import Character
from tests.factories import make_character


@pytest.fixture
def lira(table):
    """Singing and Climbing have Difficulty 2 and no base cost. Her rating is 6 + 2 × level."""
    return make_character(
        table.player, skills="Singing 2\nClimbing 1", items="Lute", points=20, money=50_00
    )


@pytest.fixture
def private_sheets(table):
    table.campaign.open_sheets = False
    table.campaign.save()


@pytest.fixture(autouse=True)
def every_state_is_the_sum_of_its_ledger(request):
    if "table" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("table")
    yield
    for character in Character.objects.all():
        assert character.state == ledger.replay(character.entries.order_by("pk"))
