"""The evening of `test_evening.py`, in a second browser engine."""

import pytest

from rules.expressions.dice import FixedDice
from table.checks import recording
from tests.browser.firefox import logged_in
from tests.characters.printing.reading import text_of

pytestmark = pytest.mark.slow

SUBMIT = "#panel .primary"


@pytest.fixture
def dm(site, table, tmp_path):
    with logged_in(site.url, "dm", tmp_path, width=1280) as window:
        yield window


@pytest.fixture
def player(site, table, tmp_path):
    with logged_in(site.url, "player", tmp_path, width=500) as window:
        yield window


def test_a_group_plays_an_evening(dm, player, table, monkeypatch, tmp_path):
    monkeypatch.setattr(recording, "RandomDice", lambda: FixedDice(9, 7))
    stats = [stat.key for stat in table.campaign.system.rulebook.rolled_stats if not stat.optional]

    player.click("a", "The Ferry at Hovair")
    assert player.run("return getComputedStyle(document.body).color") == "rgb(41, 35, 28)"
    player.click("a", "Enter one")
    player.fill(name="Garth", **{f"stat_{key}": 12 for key in stats} | {"stat_dexterity": 14})
    player.fill(skills="Pick Pockets 3", money="12,50")
    player.find("#preview", "Pick Pockets 3")
    player.click("button", "Send to the DM")
    player.find("h2", "Waiting for approval")

    dm.click("a", "The Ferry at Hovair")
    dm.click("a", "Review")
    dm.click("button", "Approve")
    dm.find("#toasts", "Garth is in play.")
    dm.click("a", "Home")
    dm.click("#award")
    dm.find(SUBMIT)
    dm.fill(points=15, reason="Bringing the ferry home")
    dm.click(SUBMIT)

    # Without a reload. Level 4 at Difficulty 3 costs 12, and makes the rating 14 / 2 + 2 × 4.
    player.find("#points", "15")
    player.click("#buy-pick_pockets", "12")
    player.click(SUBMIT, "Spend")
    player.find("#rating-pick_pockets", "15")

    player.click("#roll-pick_pockets")
    player.click("[data-sets][value='15']")
    player.find("#odds", "47.5%")
    player.click(SUBMIT, "Roll")
    player.find("#panel", "Made by 2")
    player.click(".dialog-close button")

    dm.find("main", "Made by 2")
    dm.click("#next-day")
    dm.find("#today-heading", "Winter 13, 3031")
    player.find("#today", "Winter 13")

    assert player.run("return document.getElementById('papers').offsetHeight") == 0
    player.click("#print")
    player.click("#papers a", "A4")
    player.until(
        lambda: any(pdf.read_bytes().rstrip().endswith(b"%%EOF") for pdf in tmp_path.glob("*.pdf")),
        "No PDF came",
    )
    [pdf] = tmp_path.glob("*.pdf")
    assert "Pick Pockets 15 4 Competent" in text_of(pdf.read_bytes())
