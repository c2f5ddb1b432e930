from uuid import uuid4

from playwright.sync_api import expect

from journal.models import Page
from journal.pages import services
from tests.browser.conftest import log_in
from tests.journal.support import change, url, write
from tests.tenday.archive.archives import exported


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


def test_a_handout_is_hidden_revealed_after_a_question_and_taken_off_the_screen_again(visit, table):
    dm, player = visit("dm"), visit("player", width=390)
    dm.goto(f"/campaigns/{table.campaign.pk}/journal/new/")
    dm.wait_for_load_state()
    dm.fill("[name=title]", "A letter")
    dm.fill("[name=text]", "Come at dusk.")
    dm.select_option("[name=kind]", "handout")
    expect(dm.locator("#read-by b")).to_have_text("The DM")
    dm.get_by_role("button", name="Save").click()
    dm.click("#reveal")
    dm.get_by_role("button", name="Reveal", exact=True).click()
    expect(dm.locator("#secrecy")).to_have_count(0)

    player.goto(dm.url)
    expect(player.locator("main")).to_contain_text("Come at dusk.")
    dm.click("#take-back")
    dm.get_by_role("button", name="Take back", exact=True).click()
    expect(player.locator("main")).to_be_empty()
    assert "A letter" not in player.content()


def test_what_is_being_typed_stays_when_its_page_is_deleted(visit, table):
    page = write(table.dm, text="One.")
    typing = visit("player")
    typing.goto(url("edit", page))
    typing.fill("[name=text]", "An hour's work.")
    services.delete(table.dm, uuid4(), page=page)
    expect(typing.locator("#connection")).to_have_attribute("data-state", "gone")
    expect(typing.locator("[name=text]")).to_have_value("An hour's work.")


def test_a_player_brings_their_private_pages_in_from_the_export_page(visit, table):
    diary = write(table.player, "Diary", visibility="author")
    own = {"name": "own.zip", "mimeType": "application/zip", "buffer": exported(table.player)}
    diary.delete()
    tab = visit("player", width=390)
    tab.goto(f"/campaigns/{table.campaign.pk}/export/")
    tab.click("#private-pages")
    tab.set_input_files("[name=archive]", own)
    tab.get_by_role("button", name="Bring them in").click()
    tab.get_by_role("link", name="Open the journal").click()
    expect(tab.locator("main")).to_contain_text("Diary")
