import pytest
from django.urls import reverse

from rules.systems import get_system
from tests.campaign.games.house_rules.support import Editor
from tests.factories import client_for, form, make_campaign


def change(table, kind, key, **fields):
    url = reverse(f"compendium:{kind}", args=[table.campaign.pk, key])
    response = client_for(table.dm).post(url, form(**fields))
    return response if response.context["form"].errors else Editor(table).confirm(response)


def test_a_changed_setting_holds_in_one_campaign_only(table):
    change(table, "setting", "ties_succeed", value="on")

    assert table.campaign.system.rulebook.settings["ties_succeed"].value is True
    assert make_campaign().system.rulebook.settings["ties_succeed"].value is False


def test_a_setting_that_is_put_back_is_no_longer_a_house_rule(table):
    change(table, "setting", "ties_succeed", value="on")
    change(table, "setting", "ties_succeed")

    assert table.campaign.house_rules == {}


def test_players_read_the_dms_table_as_text(table):
    change(table, "table", "psionic_fumbles", rows="Sneezes\r\n\r\n  <b>Floats</b>   away ")

    rows = table.campaign.system.rulebook.tables["psionic_fumbles"].rows
    assert rows == ("Sneezes", "<b>Floats</b> away")
    page = client_for(table.player).get(reverse("compendium:house_rules", args=[table.campaign.pk]))
    assert "&lt;b&gt;Floats&lt;/b&gt; away" in page.text


def test_an_emptied_table_is_the_games_own_again(table):
    change(table, "table", "psionic_fumbles", rows="Sneezes")
    change(table, "table", "psionic_fumbles", rows=" ")

    assert table.campaign.system is get_system("world-of-empire")


@pytest.mark.parametrize("rows", ["x\n" * 101, "x" * 501])
def test_an_oversized_table_is_refused_beside_its_field(table, rows):
    response = change(table, "table", "psionic_fumbles", rows=rows)

    assert "at most 100 rows" in response.context["form"].errors["rows"][0]
    assert table.campaign.house_rules == {}
