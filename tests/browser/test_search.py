from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tenday.search.support import write


def test_a_player_searches_by_keyboard_and_by_thumb(visit, table):
    write(table.dm, "Zorvan’s ferry", "He rows by stealth")
    write(table.dm, "The coast", "Zorvan keeps the lighthouse")
    page = visit("player", width=390)
    page.goto(table.campaign.get_absolute_url())
    finder = page.get_by_role("dialog", name="Search")
    box, hits = finder.get_by_role("searchbox"), finder.get_by_role("listitem")

    page.keyboard.press("/")
    page.keyboard.type("stelth")
    expect(hits.first).to_contain_text("Stealth")
    assert Axe().run(page).response["violations"] == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#panel-title")).to_have_text("Stealth")
    page.keyboard.press("Escape")
    page.keyboard.press("Backspace")
    expect(box).to_have_value("stelt")
    page.keyboard.press("Escape")
    expect(finder).to_be_hidden()

    page.keyboard.press("Control+k")
    page.keyboard.type("zorvan")
    expect(hits.first).to_contain_text("Zorvan’s ferry")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("The coast")

    page.get_by_role("link", name="Search").click()
    box.fill("zorvan")
    box.press("Enter")
    expect(page.get_by_role("link", name="Journal 2")).to_be_visible()
    page.get_by_role("searchbox").press("End")
    page.keyboard.type(" keeps/")
    expect(page.get_by_role("link", name="Journal 1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert Axe().run(page).response["violations"] == []
