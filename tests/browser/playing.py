"""The steps of an evening that are the same in every game with the common builder."""

from playwright.sync_api import expect

from campaign.models import Campaign, Member, Role
from tests.browser.test_creation import onward, press


def fill(page, **fields):
    for name, typed in fields.items():
        page.locator(f"form [name={name}]:visible").fill(str(typed))


def roll(page, reads):
    page.locator("#roll-form").get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_text(reads).first).to_be_visible()


def start_campaign(dm, table, game, name, start):
    """The table's player is given a seat."""
    dm.goto("/")
    dm.get_by_role("link", name="Start a campaign").click()
    dm.locator(f"[name=game][value={game}]").check()
    fill(dm, name=name, start=start)
    dm.get_by_role("button", name="Start", exact=True).click()
    expect(dm.locator("#today-heading")).to_have_text(start)
    campaign = Campaign.objects.get(game=game)
    Member.objects.create(campaign=campaign, user=table.player.user, role=Role.PLAYER)
    return campaign


def begin_character(player, name, **stats):
    player.get_by_role("link", name="Create one").click()
    player.get_by_label("Name").fill(name)
    player.get_by_role("button", name="Begin").click()
    player.click("#type-stats")
    fill(player, **stats)
    press(player, "Save")


def send_in(player):
    while player.locator("#onward").count():
        onward(player)
    player.get_by_role("button", name="Send to the DM").click()
    expect(player.get_by_role("heading", name="Waiting for approval")).to_be_visible()


def approve_and_award(dm, campaign, points):
    character = campaign.characters.get()
    dm.goto(character.get_absolute_url())
    dm.get_by_role("button", name="Approve").click()
    expect(dm.get_by_text(f"{character} is in play.")).to_be_visible()
    dm.goto(campaign.get_absolute_url())
    dm.click("#award")
    fill(dm, points=points, reason="The first evening")
    press(dm, "Award")
