import pytest

from characters.models import Roll
from rules.dice import FixedDice
from tests.characters.pages import fresh, url, visit
from tests.factories import make_character
from tests.rolls.support import refigured


@pytest.fixture
def game():
    return "wildspace"


@pytest.fixture
def dorrik(table):
    return make_character(table.player, "Dorrik", skills="Sound Analysis", traits="Everdark")


def test_an_area_needs_a_name_and_has_one_try(table, dorrik, monkeypatch):
    monkeypatch.setattr("characters.rolls.services.RandomDice", lambda: FixedDice(61))
    address = url("rolls:roll", dorrik, "skill:sound_analysis")
    assert "60% to succeed" in refigured(visit(table.player, address)).text
    assert visit(table.player, address).send(area=" ? ").errors == {"area": "Give a name."}
    assert "garbled" in visit(table.player, address).send(area="<b>Cistern</b>").text
    assert "no second try" in refigured(visit(table.player, address), area="b cistern b").text
    assert "area" in visit(table.player, address).send(area="<b>cistern</b>").errors
    assert Roll.objects.count() == 1
    assert "<b>Cistern</b> Sounded on" in visit(table.player, dorrik.get_absolute_url()).text


@pytest.mark.parametrize("key", ["origins", "size-slots", "free-slot", "chance-sound_analysis"])
def test_in_play_these_are_the_dms(table, dorrik, key):
    address = url("characters:deed", dorrik, key)
    assert [visit(who, address).status for who in (table.player, table.dm)] == [403, 200]


def test_a_player_fills_a_free_slot(table, dorrik):
    visit(table.player, url("characters:deed", dorrik, "fill-slot")).send(
        skill="style_analysis:physical"
    )
    ranks = {line.ref.name: line.rank for line in fresh(dorrik).sheet.skills}
    assert ranks == {"Sound Analysis": "Mental 1", "Style Analysis": "Physical 1"}
