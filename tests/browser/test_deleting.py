from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.characters.pages import campaign_url
from tests.factories import make_character


def test_the_table_sees_a_character_and_then_the_campaign_go_and_come_back(visit, table):
    lira = make_character(table.player)
    dm, player = visit("dm"), visit("player", width=390)
    dm.goto(campaign_url("deleted:index", table))
    player.goto(lira.get_absolute_url())

    player.get_by_role("link", name="Delete this character").click()
    player.get_by_role("button", name="Delete").click()
    expect(player.locator("main")).to_contain_text("Nobody is in play yet")
    expect(dm.locator("main")).to_contain_text("30 days left")
    assert Axe().run(dm).violations_count == 0
    dm.get_by_role("button", name="Restore Lira").click()
    expect(player.locator("main")).to_contain_text("Lira")
    expect(dm.get_by_role("button", name="Restore Lira")).to_be_hidden()

    dm.goto(campaign_url("people:settings", table))
    dm.get_by_role("link", name="Delete the campaign").click()
    dm.get_by_role("button", name="Delete the campaign").click()
    expect(player.locator("#connection")).to_have_attribute("data-state", "removed")
    dm.get_by_role("button", name="Restore The Ferry at Hovair").click()
    expect(dm.locator("#today")).to_contain_text("Winter 12")
