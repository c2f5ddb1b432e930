"""A browser keeps nothing for its next user, with its back/forward cache on as it is for people."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import launch_chromium
from tests.journal.support import url, write

SECRET = "The ferryman is the duke"


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_chromium(playwright, ignore_default_args=["--disable-back-forward-cache"]) as own:
        yield own


def log_out(tab):
    tab.get_by_role("button", name="Menu").click()
    tab.get_by_role("button", name="Log out").click()


def go_back(tab):
    """Playwright's own waits for a load, which a page from the cache never has."""
    tab.evaluate("history.back()")


@pytest.fixture
def reading(visit, table):
    tab = visit("dm")
    tab.goto(url("page", write(table.dm, text="By the river.", dm_text=SECRET)))
    expect(tab.get_by_text(SECRET)).to_be_visible()
    return tab


def test_back_after_logging_out_asks_for_a_login(reading):
    address = reading.evaluate("location.pathname")
    log_out(reading)
    reading.wait_for_url("**/login/")

    go_back(reading)

    expect(reading.locator("[name=next]")).to_have_value(address)
    assert SECRET not in reading.content()


def test_back_after_viewing_as_a_player_shows_the_players_page(reading):
    reading.get_by_role("button", name="Menu").click()
    reading.get_by_role("link", name="View as a player").click()
    reading.get_by_role("button", name="View as player").click()
    expect(reading.locator("#today-heading")).to_be_visible()

    go_back(reading)

    expect(reading.get_by_role("heading", level=1)).to_have_text("The inn")
    expect(reading.locator("#previewing")).to_be_visible()
    assert SECRET not in reading.content()


def test_logging_out_empties_the_other_tabs(reading):
    other = reading.context.new_page()
    other.goto("/")

    log_out(other)

    expect(reading.locator("[name=password]")).to_be_visible()


def test_logging_out_asks_about_drafts_and_then_removes_them(reading):
    asked = []
    reading.get_by_role("link", name="Edit").click()
    reading.wait_for_load_state()
    reading.locator("[name=text]").fill("Unsaved")

    reading.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    log_out(reading)
    assert "“The inn”" in asked[0]
    assert reading.evaluate("localStorage.length") == 1

    reading.once("dialog", lambda question: question.accept())
    reading.get_by_role("button", name="Log out").click()
    reading.wait_for_url("**/login/")
    assert reading.evaluate("localStorage.length") == 0
