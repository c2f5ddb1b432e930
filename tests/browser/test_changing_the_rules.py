from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import make_character


def test_a_dm_gives_a_skill_an_effect_and_sees_whom_it_moves_before_saving(visit, table):
    lira = make_character(table.player, skills="Singing 2")
    page = visit("dm", width=390)
    page.goto(reverse("compendium:skill", args=[table.campaign.pk, "singing"]))
    page.get_by_role("link", name="Change").click()
    panel = page.locator("#panel")
    panel.get_by_role("button", name="Add an effect").click()
    panel.get_by_label("Acts on").select_option(label="Morale")
    panel.get_by_label("Amount").fill("2 a level")
    page.keyboard.press("Enter")
    expect(panel.locator("#moved")).to_contain_text("Morale 6 → 10")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    panel.get_by_role("button", name="Back to the form").click()
    panel.get_by_label("Amount").fill("−1")
    panel.get_by_role("button", name="See what it changes").click()
    panel.get_by_role("button", name="Save").click()

    expect(page.locator("#toasts")).to_contain_text("The house rules are saved.")
    table.campaign.refresh_from_db()
    assert table.campaign.system.sheet(lira.state).stats["morale"].value.total == 5
