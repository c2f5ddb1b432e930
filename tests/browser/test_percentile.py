"""An evening of the percentile game, from a new campaign to a month gone by."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaign.models import Campaign, Member, Role
from characters import ledger
from characters.rolls import services as rolls
from rules.dice import FixedDice
from tests.browser.test_creation import onward, press


def fill(page, **fields):
    for name, typed in fields.items():
        page.locator(f"form [name={name}]:visible").fill(str(typed))


def roll(page, reads):
    page.locator("#roll-form").get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_text(reads).first).to_be_visible()


def build(player):
    player.get_by_role("link", name="Create one").click()
    player.get_by_label("Name").fill("Wren")
    player.get_by_role("button", name="Begin").click()
    player.click("#type-stats")
    fill(player, willpower=70, willpower_modifier=10)
    press(player, "Save")
    while not player.locator("#skill-list").count():
        onward(player)
    for skill, level in (("hunting", 34), ("animal_training", 40)):
        player.click(f"#offer-{skill}")
        fill(player, level=level)
        press(player, "Save")
    expect(player.locator("#budgets")).to_contain_text("226 left")
    while player.locator("#onward").count():
        onward(player)
    player.get_by_role("button", name="Send to the DM").click()
    expect(player.get_by_role("heading", name="Waiting for approval")).to_be_visible()


def test_a_huntress_is_made_joins_a_guild_hunts_and_lives_a_month(visit, table, monkeypatch):
    dice = FixedDice(99, 2, 20)
    monkeypatch.setattr(rolls, "RandomDice", lambda: dice)
    dm = visit("dm")
    dm.goto("/")
    dm.get_by_role("link", name="Start a campaign").click()
    fill(dm, name="Marlowe Cross", start="March 1, 1372")
    dm.locator("[name=game][value=percentile]").check()
    dm.get_by_role("button", name="Start", exact=True).click()
    expect(dm.locator("#today-heading")).to_have_text("March 1, 1372")
    campaign = Campaign.objects.get(game="percentile")
    Member.objects.create(campaign=campaign, user=table.player.user, role=Role.PLAYER)
    home = campaign.get_absolute_url()

    player = visit("player", width=390)
    player.goto(home)
    build(player)
    sheet = player.url
    dm.goto(sheet)
    dm.get_by_role("button", name="Approve").click()
    expect(dm.get_by_text("Wren is in play.")).to_be_visible()
    dm.goto(home)
    dm.click("#award")
    fill(dm, points=5, reason="The first evening")
    press(dm, "Award")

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
