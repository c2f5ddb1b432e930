"""An evening of Wildspace, from a new campaign to a bonus that wears off."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters import ledger
from rules.expressions.dice import FixedDice
from table.checks import recording
from tests.browser.playing import (
    approve_and_award,
    begin_character,
    fill,
    roll,
    send_in,
    start_campaign,
)
from tests.browser.test_creation import onward, press


def build(player):
    begin_character(player, "Isaude", observation=14)
    onward(player)
    player.click("#deed-origins")
    player.get_by_label("Balishe Human").check()
    player.get_by_label("Wildspace Experience").check()
    press(player, "Save")
    for choice in ("Spacemanship", "Style Analysis, in a Mental slot"):
        player.click("#deed-fill-slot")
        player.get_by_label(choice).check()
        press(player, "Take it")
    expect(player.get_by_text("2 of 2")).to_be_visible()
    while not player.locator("#skill-list").count():
        onward(player)
    player.click("#offer-unarmed_combat")
    fill(player, level=40)
    press(player, "Save")
    send_in(player)


def test_a_sailor_is_made_reads_a_style_and_fights_in_the_rigging(visit, table, monkeypatch):
    dice = FixedDice(35, 46, 66, 65)
    monkeypatch.setattr(recording, "RandomDice", lambda: dice)
    dm = visit("dm")
    campaign = start_campaign(dm, table, "wildspace", "The Petrel", "March 1, 1490")
    home = campaign.get_absolute_url()

    player = visit("player", width=390)
    player.goto(home)
    build(player)
    sheet = player.url
    approve_and_award(dm, campaign, points=5)

    player.goto(sheet)
    player.click("#buy-unarmed_combat")
    press(player, "Spend")
    # (14 − 1) × 5, and 5 for a Balishe, is 70.
    player.get_by_role("link", name="Roll Style Analysis").click()
    fill(player, subject="Captain Vorr")
    roll(player, "+2 to hit against them for a day")

    player.goto(sheet)
    player.click("#deed-go-aloft")
    press(player, "Climb")
    # 41, less 10 for climbing, with 5 from above and 10 for the weakness, is 46.
    player.get_by_role("link", name="Roll Unarmed Combat").click()
    player.get_by_label("Height").select_option("above")
    player.get_by_label("Using the weakness of").select_option(label="Captain Vorr")
    roll(player, "Made exactly")
    for button, told in (("Keep balance", "is off balance"), ("Regain balance", "steady again")):
        player.goto(sheet)
        player.get_by_role("link", name=button).click()
        roll(player, told)

    player.goto(sheet)
    expect(player.locator("#panel-weaknesses")).to_contain_text("Wears off on March 2")
    assert Axe().run(player).response["violations"] == []
    assert player.evaluate("document.documentElement.scrollWidth") <= 390
    dm.goto(home)
    dm.locator("#advance").click()
    dm.get_by_label("Any number of days").fill("1")
    dm.get_by_role("button", name="Advance", exact=True).click()
    expect(dm.locator("#unread")).to_contain_text("The bonus against Captain Vorr wore off")
    expect(player.locator("#panel-weaknesses")).to_have_count(0)
    isaude = campaign.characters.get()
    assert isaude.state == ledger.replay(isaude.entries.order_by("pk"))
