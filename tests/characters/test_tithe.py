import pytest

from tests.characters.pages import fresh, url, visit
from tests.factories import make_character

TITHE = ["tithe:20"]


@pytest.fixture(params=["Honan Fighting Style", "Honan Archer"])
def honan(table, request):
    skills = f"{request.param} 4"
    return make_character(table.player, skills=skills, traits="Exotic Background", money=10_00)


def test_a_fifth_of_martial_income_goes_to_the_temple(table, honan):
    page = visit(table.player, url("money", honan)).send(sign=1, amount="100.04", levies=TITHE)
    assert "Received $100.04, less $20 to the Temple of Silver and Gold" in page.text
    assert fresh(honan).state.money == 90_04


def test_undoing_the_income_undoes_its_tithe(table, honan):
    visit(table.player, url("money", honan)).send(sign=1, amount="100", levies=TITHE)
    visit(table.player, url("history", honan)).send(
        url("undo", honan, honan.entries.latest("pk").pk)
    )
    assert fresh(honan).state.money == 10_00


def test_other_income_is_kept_whole(table, honan):
    visit(table.player, url("money", honan)).send(sign=1, amount="100")
    assert fresh(honan).state.money == 110_00


def test_a_payment_cannot_be_tithed(table, honan):
    page = visit(table.player, url("money", honan)).send(amount="5", levies=TITHE)
    assert (list(page.errors), page.values["levies"]) == (["levies"], TITHE)
    assert fresh(honan).state.money == 10_00


def test_a_rate_that_changed_while_the_form_was_open_is_shown_and_not_charged(table, honan):
    page = visit(table.player, url("money", honan))
    table.campaign.house_rules = {"settings": {"honan_tithe": 50}}
    table.campaign.save()
    page = page.send(sign=1, amount="100", levies=TITHE)
    assert (list(page.errors), "50% goes" in page.text) == (["levies"], True)
    assert fresh(honan).state.money == 10_00


def test_only_a_honan_is_asked(table, lira):
    assert "levies" not in visit(table.player, url("money", lira)).values
