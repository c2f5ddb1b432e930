from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.panel_game.conftest import game, wren  # noqa: F401


def test_a_player_works_a_games_panels_with_one_thumb(visit, wren):  # noqa: F811
    page = visit("player", width=390)
    page.goto(wren.get_absolute_url())
    assert Axe().run(page).violations_count == 0
    assert page.locator(".jumps").evaluate("bar => bar.scrollWidth <= bar.clientWidth")

    page.get_by_role("button", name="More to do with Oil").click()
    page.get_by_role("link", name="Burn").click()
    page.get_by_label("Hours").fill("5")
    page.get_by_label("Hours").press("Enter")
    expect(page.locator("#panel-lamp .alarming .number")).to_have_text("1 of 6")

    page.locator("#buy-hunting").click()
    page.get_by_role("button", name="44% for 15").click()
    expect(page.locator("#buys")).to_contain_text("That buys 44%")
    page.get_by_role("button", name="Spend", exact=True).click()
    expect(page.locator("#rating-hunting")).to_contain_text("49%")

    page.get_by_role("button", name="More parts of the sheet").click()
    page.locator("#jumps-menu").get_by_role("link", name="Notes").click()
    expect(page.locator("#jumps-menu")).to_be_hidden()
    expect(page.locator("#notes")).to_be_in_viewport()
