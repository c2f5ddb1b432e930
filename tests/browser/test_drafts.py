"""What is typed into a long form survives an expired login, a lost network and a closed tab."""

from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.playing import fill
from tests.factories import PASSWORD, make_character

STATS = "input[name^=stat_]"


def log_in_again(tab, username):
    fill(tab, username=username, password=PASSWORD)
    tab.keyboard.press("Enter")


def drafts(tab):
    return tab.evaluate("localStorage.length")


def test_the_paper_form_outlives_the_network_and_the_login(visit, table, console_errors):
    tab, address = visit("player", width=390), reverse("characters:enter", args=[table.campaign.pk])
    tab.goto(address)
    for stat in tab.locator(STATS).all()[:9]:
        stat.fill("12")
    fill(tab, name="Garth", skills="Climbing 1\nSinging 2", money="12,50")

    tab.context.set_offline(True)
    with tab.expect_event("framenavigated"):
        tab.get_by_role("button", name="Send to the DM").click()
    tab.context.set_offline(False)
    tab.close()
    tab = tab.context.new_page()
    tab.goto(address)
    expect(tab.locator("#preview")).to_contain_text("Singing 2")

    tab.context.clear_cookies(name="sessionid")
    tab.get_by_role("button", name="Send to the DM").click()
    log_in_again(tab, "player")
    expect(tab.get_by_text("This is your unsaved draft")).to_be_visible()
    tab.get_by_role("button", name="Send to the DM").click()
    expect(tab.get_by_role("heading", name="Waiting for approval")).to_be_visible()

    state = Character.objects.get(name="Garth").state
    assert (state.money, state.skills["singing"].level) == (1250, 2)
    tab.wait_for_load_state()
    assert drafts(tab) == 0
    console_errors.clear()


def test_a_form_in_the_dialog_outlives_its_page_until_it_is_saved_or_closed(visit, table):
    lira, tab = make_character(table.player), visit("player")
    notes = tab.locator("#panel [name=text]")
    tab.goto(lira.get_absolute_url())
    tab.click("#edit-notes")
    notes.fill("Owes the ferryman")

    tab.reload()
    tab.click("#edit-notes")
    expect(notes).to_have_value("Owes the ferryman")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("#notes")).to_contain_text("Owes the ferryman")
    assert drafts(tab) == 0

    tab.on("dialog", lambda question: question.accept())
    tab.click("#edit-notes")
    notes.fill("A second thought")
    assert drafts(tab) == 1
    tab.get_by_role("button", name="Close").click()
    expect(notes).to_have_count(0)
    assert drafts(tab) == 0


def test_the_calendar_comes_back_with_its_added_rows(visit, table, console_errors):
    tab, address = visit("dm"), reverse("calendar:edit", args=[table.campaign.pk])
    tab.goto(address)
    tab.locator("button[name=section][value=moons]").click()
    added = tab.locator("input[name^=moons-][name$=-name][autofocus]")
    name = added.get_attribute("name")
    tab.wait_for_load_state()
    added.fill("The Wanderer")

    tab.context.clear_cookies(name="sessionid")
    tab.get_by_role("button", name="See what will move").click()
    log_in_again(tab, "dm")

    expect(tab.locator(f"[name={name}]:visible")).to_have_value("The Wanderer")
    tab.wait_for_load_state()
    tab.on("dialog", lambda question: question.accept())
    tab.get_by_role("button", name="Discard it").click()
    tab.wait_for_url(f"**{address}")
    expect(tab.locator(f"[name={name}]")).to_have_count(0)
    assert drafts(tab) == 0
    console_errors.clear()  # The preview met the expired login.


def test_a_house_rule_comes_back_with_its_added_effect(visit, table):
    tab = visit("dm")
    tab.goto(reverse("compendium:skill", args=[table.campaign.pk, "singing"]))
    panel = tab.locator("#panel")
    tab.get_by_role("link", name="Change").click()
    panel.get_by_role("button", name="Add an effect").click()
    panel.get_by_label("Acts on").select_option(label="Morale")
    panel.get_by_label("Amount").fill("2 a level")

    tab.reload()
    tab.get_by_role("link", name="Change").click()
    expect(panel.get_by_label("Amount")).to_have_value("2 a level")
    panel.get_by_role("button", name="See what it changes").click()
    expect(panel.locator("#moved")).to_be_visible()
    assert drafts(tab) == 1
    panel.locator(".primary").click()
    expect(panel).to_be_empty()
    assert drafts(tab) == 0
