"""An evening of the percentile game, from a new campaign to a month gone by."""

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
    begin_character(player, "Wren", willpower=70, willpower_modifier=10)
    while not player.locator("#skill-list").count():
        onward(player)
    for skill, level in (("hunting", 34), ("animal_training", 40)):
        player.click(f"#offer-{skill}")
        fill(player, level=level)
        press(player, "Save")
    expect(player.locator("#budgets")).to_contain_text("226 left")
    send_in(player)


def test_a_huntress_is_made_joins_a_guild_hunts_and_lives_a_month(visit, table, monkeypatch):
    dice = FixedDice(99, 2, 20)
    monkeypatch.setattr(recording, "RandomDice", lambda: dice)
    dm = visit("dm")
    campaign = start_campaign(dm, table, "percentile", "Marlowe Cross", "March 1, 1372")
    home = campaign.get_absolute_url()

    player = visit("player", width=390)
    player.goto(home)
    build(player)
    sheet = player.url
    approve_and_award(dm, campaign, points=5)

    player.goto(sheet)
    player.get_by_role("link", name="Roll Hunting").click()
    # Missile Weapons fails on its 99 and adds nothing. A 2 against 44% leaves a margin of 42.
    roll(player, "4 meals of meat")
    player.goto(sheet)
    player.click("#buy-hunting")
    press(player, "Spend")
    expect(player.locator("#skills")).to_contain_text("35% · Skilled")

    player.click("#deed-join-guild")
    fill(player, name="Foresters", skill="hunting", flat="5 gold")
    press(player, "Join")
    expect(player.locator("#skills")).to_contain_text("35% · Journeyman")
    player.get_by_role("link", name="Train an animal").click()
    fill(player, animal="Burr", trick="Heel")
    roll(player, "Burr will know “Heel” in 3 days.")

    player.goto(sheet)
    player.click("#planner")
    player.click("#add-lesson")
    player.get_by_label("A hired teacher").check()
    fill(player, skill="Tracking", hours=7, level=50, teaching=25)
    press(player, "Add it")
    expect(player.locator("#chance-tracking")).to_contain_text("75%")
    assert Axe().run(player).response["violations"] == []

    dm.goto(home)
    dm.locator("#advance").click()
    dm.get_by_label("Any number of days").fill("30")
    expect(dm.locator("#ahead")).to_contain_text("Wren’s next dues to Foresters: 5 gold.")
    dm.get_by_role("button", name="Advance", exact=True).click()
    expect(dm.locator("#unread")).to_contain_text("30 days in town")

    expect(player.locator(".lessons")).to_contain_text("10 of 40 hours")
    player.goto(home)
    for news in ("Burr learned “Heel”", "could not pay 5 gold in dues", "Day by day: 5 rolls"):
        expect(player.locator("#unread")).to_contain_text(news)
    player.goto(sheet)
    expect(player.locator("#panel-guilds")).to_contain_text("Arrears to Foresters")
    assert player.evaluate("document.documentElement.scrollWidth") <= 390
    wren = campaign.characters.get()
    assert wren.state == ledger.replay(wren.entries.order_by("pk"))
