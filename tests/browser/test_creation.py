"""Two new players make their characters on their phones."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters import ledger
from characters.creation import services
from characters.models import Character
from rules.expressions.dice import RandomDice

STATS = [8, 15, 9, 10, 14, 14, 13, 14, 13, 11, 11]
OPENING = [*(face for n in STATS for face in (n // 2, n - n // 2)), 4, 4, 200, 8, 8, 30]


class LoadedDice(RandomDice):
    """Shows the faces in `coming` first."""

    def __init__(self):
        super().__init__(seed=5)
        self.coming = list(OPENING)

    def roll(self, sides, side="actor"):
        return self.coming.pop(0) if self.coming else super().roll(sides)


@pytest.fixture
def dice(monkeypatch):
    loaded = LoadedDice()
    monkeypatch.setattr(services, "RandomDice", lambda: loaded)
    return loaded


def press(page, name):
    """Send the panel's form, and wait until the page behind it has been fetched again."""
    with page.expect_response(page.url):
        page.locator("#panel").get_by_role("button", name=name).click()
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator("main[aria-busy]")).to_have_count(0)


def onward(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_navigation():
        page.locator("#onward").click()


def begin(visit, table, name, calling):
    page = visit("player", width=390)
    page.goto(table.campaign.get_absolute_url())
    page.get_by_role("link", name="Create one").click()
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Begin").click()
    page.get_by_role("button", name="Roll the stats").click()
    arrange = page.get_by_role("button", name=f"Arrange for {calling}")
    arrange.click()
    expect(arrange).to_be_hidden()
    onward(page)
    page.get_by_role("link", name="Choose origins").click()
    page.get_by_label("Mortal Fear").fill("Heights")
    press(page, "Save")
    onward(page)
    return page


def finish(visit, page):
    page.locator("#fill").click()
    press(page, "Pay and roll")
    onward(page)
    page.get_by_role("button", name="Send to the DM").click()
    expect(page.get_by_role("heading", name="Waiting for approval")).to_be_visible()
    dm = visit("dm")
    dm.goto(page.url)
    expect(dm.get_by_text("Rolled here")).to_be_visible()
    dm.get_by_role("button", name="Approve").click()
    expect(dm.get_by_text("is in play")).to_be_visible()
    character = Character.objects.get()
    assert character.state == ledger.replay(character.entries.order_by("pk"))
    return {line.ref.id: line.level for line in character.sheet.skills}


def test_a_traveling_bard_is_made_from_nothing(visit, table, dice):
    page = begin(visit, table, "Finch", "Traveling Bard")
    page.get_by_role("link", name="Unusual Background: 4").click()
    press(page, "Take it")
    page.get_by_label("Search attributes").fill("voice")
    page.locator("#offer-good_voice").click()
    page.get_by_label("Very Good Voice: costs 6").check()
    press(page, "Take it")
    expect(page.locator("#budgets")).to_contain_text("11 left")
    page.locator("#offer-lousy_voice").click()
    page.get_by_role("button", name="Take it").click()
    expect(page.get_by_role("alert")).to_contain_text("exclude each other")
    page.keyboard.press("Escape")
    onward(page)

    expect(page.locator("#package-scholar")).to_contain_text("Needs Intelligence 15")
    page.get_by_role("link", name="Take Traveling Bard").click()
    page.get_by_label("Musician: instrument").fill("Harp")
    press(page, "Take it for 40")
    onward(page)

    page.locator("#qualify").click()
    press(page, "Pay and roll")
    page.get_by_label("Search skills").fill("danc")
    dice.coming = [7]
    page.locator("#roll-dancing").click()
    expect(page.locator("#own-dancing")).to_contain_text("Dancing 1")
    assert Axe().run(page).violations_count == 0, Axe().run(page).generate_report()
    levels = finish(visit, page)
    assert min(levels["musician:harp"], levels["singing"]) >= 4


def test_a_honan_is_made_from_nothing(visit, table, dice):
    page = begin(visit, table, "Kestrel", "Honan Training")
    page.get_by_role("link", name="Exotic Background: 9").click()
    press(page, "Take it")
    onward(page)

    dice.coming = [2, 15, 18, 3]
    for outcome in ("1 of 3 tries failed", "You are in"):
        page.get_by_role("link", name="Try to get in").click()
        press(page, "Pay 5 and roll")
        expect(page.locator("#package-honan")).to_contain_text(outcome)
    page.get_by_role("link", name="Take Honan Training").click()
    press(page, "Take it for 25 and the base cost")
    page.locator("#extras").click()
    press(page, "Save")
    onward(page)

    expect(page.locator("#goals")).to_contain_text("Still needed: at least")
    page.locator("#qualify").click()
    page.get_by_label("BOLT").check()
    press(page, "Pay and roll")
    expect(page.locator("#goals")).to_contain_text("Every requirement is met")
    levels = finish(visit, page)
    assert min(levels[key] for key in ("honan_fighting_style", "focus", "weapon_sword")) >= 4
    assert "bolt" in levels


def test_someone_let_into_honan_training_can_give_it_up_or_have_it_begun(visit, table, dice):
    page = begin(visit, table, "Kestrel", "Honan Training")
    page.get_by_role("link", name="Exotic Background: 9").click()
    press(page, "Take it")
    onward(page)
    dice.coming = [2, 15, 18, 3]
    page.get_by_role("link", name="Try to get in").click()
    press(page, "Pay 5 and roll")
    page.get_by_role("link", name="Give it up").click()
    press(page, "Give it up")
    expect(page.locator("#package-honan")).to_contain_text("The 5 points of fees are lost")
    page.get_by_role("link", name="Try to get in").click()
    press(page, "Pay 5 and roll")
    onward(page)

    expect(page.locator("#undecided")).to_contain_text("Begin it, or give it up")
    assert finish(visit, page)["honan_fighting_style"] >= 4
