import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.conftest import log_in
from tests.characters.pages import campaign_url, standing, url
from tests.factories import make_character


@pytest.fixture
def lira(table):
    skills = "Singing 2\nClimbing 1 +2\nMusician (Lute) 3"
    return make_character(table.player, skills=skills, traits="Lazy", items="Lute", points=20)


@pytest.fixture
def sheet(visit, lira):
    page = visit("player", width=390)
    page.goto(lira.get_absolute_url())
    return page


def test_a_number_opens_into_its_parts(sheet):
    parts = sheet.locator("[id='parts-musician:lute']")
    expect(parts).to_be_hidden()
    sheet.get_by_role("button", name="Musician (Lute): rating").click()
    expect(parts).to_be_visible()
    expect(parts.locator("dd")).to_have_text(["6", "+6", "12"])
    sheet.keyboard.press("Escape")
    expect(parts).to_be_hidden()


@pytest.mark.parametrize(("typed", "skill"), [("sing", "singing"), ("lute", "musician:lute")])
def test_the_filter_and_the_focus_survive_a_purchase(sheet, typed, skill):
    buy = sheet.locator(f"[id='buy-{skill}']")
    sheet.get_by_label("Filter skills").fill(typed)
    buy.press("Enter")
    sheet.get_by_label("Points to spend").press("Enter")
    expect(sheet.locator("#points")).not_to_have_text("20")
    expect(sheet.get_by_label("Filter skills")).to_have_value(typed)
    expect(sheet.locator("#skill-list > li:visible")).to_have_count(1)
    expect(buy).to_be_focused()


def test_a_double_click_buys_once(sheet, lira):
    sheet.locator("#buy-singing").click()
    sheet.get_by_role("button", name="Spend").dblclick()
    expect(sheet.locator("#points")).to_have_text("14")
    expect(sheet.get_by_role("dialog")).to_be_hidden()
    assert standing(lira, "singing") == (3, 0, 14)


def test_the_second_click_of_a_slow_double_click_presses_nothing_else(sheet, lira):
    def click_again():
        sheet.mouse.down(click_count=2)
        sheet.mouse.up(click_count=2)

    dialog = sheet.get_by_role("dialog")
    sheet.locator("#buy-singing").click()
    expect(dialog).to_be_visible()
    sheet.mouse.move(5, 5)
    click_again()
    expect(dialog).to_be_visible()

    sheet.get_by_role("button", name="Spend").click()
    expect(sheet.locator("#points")).to_have_text("14")
    sheet.get_by_role("link", name="Home").hover()
    click_again()
    sheet.locator("#buy-singing").click()
    expect(dialog).to_contain_text("To reach level 4")


def test_an_expired_login_is_not_silent_and_loses_nothing(sheet, lira, console_errors):
    sheet.locator("#buy-singing").click()
    sheet.get_by_label("Points to spend").fill("4")
    Session.objects.all().delete()
    sheet.get_by_role("button", name="Spend").click()
    expect(sheet.get_by_role("alert")).to_contain_text("login has expired")
    expect(sheet.get_by_label("Points to spend")).to_have_value("4")
    assert standing(lira, "singing") == (2, 0, 20)

    sheet.keyboard.press("Escape")
    sheet.locator("#roll-singing").click()
    expect(sheet).to_have_url(f"/accounts/login/?next={lira.get_absolute_url()}")
    console_errors.clear()


def test_a_lost_connection_is_not_silent(sheet, console_errors):
    sheet.context.set_offline(True)
    sheet.locator("#buy-singing").click()
    expect(sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    sheet.close()
    console_errors.clear()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_axe_finds_nothing_serious(table, sheet, lira, scheme):
    sheet.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    found = []

    def check():
        assert sheet.evaluate("document.documentElement.scrollWidth") <= 390
        found.extend(
            (sheet.url, fault["id"], [node["target"] for node in fault["nodes"]])
            for fault in Axe().run(sheet).response["violations"]
            if fault["impact"] in ("serious", "critical")
        )

    check()
    sheet.locator("#roll-singing").click()
    roll = sheet.get_by_role("dialog").get_by_role("button", name="Roll")
    roll.wait_for()
    check()
    roll.click()
    sheet.locator(".result").wait_for()
    check()
    pages = (campaign_url(route, table) for route in ("campaign_home", "characters:enter"))
    for address in (url("history", lira), *pages):
        sheet.goto(address)
        check()
    assert found == []


def test_typed_notes_survive_escape_and_an_expired_login(sheet, lira, console_errors):
    sheet.click("#edit-notes")
    sheet.fill("[name=text]", "The toll-keeper lies.")
    sheet.once("dialog", lambda question: question.dismiss())
    sheet.keyboard.press("Escape")
    sheet.context.clear_cookies(name="sessionid")
    sheet.get_by_role("button", name="Save").click()
    expect(sheet.get_by_role("alert")).to_contain_text("Your login has expired")
    console_errors.clear()

    log_in(sheet.context.new_page(), "player")
    sheet.get_by_role("button", name="Save").click()

    expect(sheet.locator("#notes")).to_contain_text("The toll-keeper lies.")
