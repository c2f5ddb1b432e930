import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect


@pytest.fixture
def page(visit, table):
    page = visit("player", width=390)
    page.goto(reverse("compendium:index", args=[table.campaign.pk]))
    return page


def test_typing_seduction_finds_sex_appeal_without_leaving_the_box(page):
    box = page.get_by_role("searchbox")

    box.press_sequentially("Seduction")

    expect(page).to_have_url(f"{page.url.partition('?')[0]}?q=Seduction")
    expect(page.get_by_role("link", name="Sex Appeal")).to_contain_text("Also called Seduction")
    expect(page.locator("#tally")).to_have_text("1 match")
    expect(box).to_be_focused()

    box.clear()
    expect(page.get_by_role("link", name="Sneaky")).to_be_visible()


def test_a_player_browses_from_a_chapter_to_a_skill_to_its_stat(page):
    page.get_by_role("link", name="Combat").first.click()
    page.get_by_role("link", name="Block Pain").click()
    panel = page.get_by_role("dialog")
    expect(panel).to_contain_text("Fortitude + 2 × level")

    panel.get_by_role("link", name="Fortitude").click()

    expect(panel).to_contain_text("(Constitution + Willpower) ÷ 4")
    expect(panel.locator(":focus")).to_have_count(1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_book_fits_a_phone_and_passes_axe(page, scheme):
    page.emulate_media(color_scheme=scheme)
    index = page.url
    for path in ("", "?q=night", "?chapter=skills-outdoors", "traits/phobia/"):
        page.goto(index + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert Axe().run(page).response["violations"] == []
