from playwright.sync_api import expect

from journal.models import Page
from tests.browser.conftest import log_in
from tests.journal.support import change, url, write


def test_a_draft_outlives_its_login_and_is_its_writers_alone(visit, table):
    page = write(table.dm, text="One.\n\nTwo.")
    tab = visit("player", width=390)
    text, notice = tab.locator("[name=text]"), tab.locator("[data-draft]")
    tab.goto(url("edit", page))
    text.fill("One.\n\nTwo.\n\nAn hour's work.")
    tab.context.clear_cookies(name="sessionid")
    tab.get_by_role("button", name="Save").click()
    tab.wait_for_url("**/login/**")

    log_in(tab, "other")
    tab.goto(url("edit", page))
    expect(text).to_have_value("One.\n\nTwo.")
    tab.get_by_role("link", name="Cancel").click()
    change(table.other, page, text="One!\n\nTwo.")

    tab.context.clear_cookies(name="sessionid")
    log_in(tab, "player")
    tab.goto(f"/campaigns/{table.campaign.pk}/journal/")
    tab.locator("#drafts").get_by_role("link", name="The inn").click()
    expect(notice).to_be_visible()
    tab.get_by_role("button", name="Save").click()
    tab.wait_for_url(f"**{url('page', page)}")
    assert Page.objects.get().text == "One!\n\nTwo.\n\nAn hour's work."

    tab.get_by_role("link", name="Edit").click()
    tab.wait_for_load_state()
    expect(notice).to_be_hidden()
    assert tab.evaluate("Object.keys(localStorage)") == []
