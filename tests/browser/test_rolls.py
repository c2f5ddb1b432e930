"""The roll form on a phone: the chart of difficulties, an audience and physical dice."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Roll
from rules.expressions.dice import FixedDice
from rules.values import percent
from table.checks import recording
from tests.browser.test_calls import overlap
from tests.characters.pages import url
from tests.factories import make_character
from tests.table.rolls.test_difficulty import counted


def test_a_pickpocket_weighs_the_difficulties_and_rolls_a_real_die(visit, table, monkeypatch):
    monkeypatch.setattr(recording, "RandomDice", lambda: FixedDice(7, 11, 13))
    table.campaign.physical_dice = True
    table.campaign.save()
    garth = make_character(table.player, "Garth", skills="Pick Pockets 3", stats={"dexterity": 14})
    make_character(table.other, "Reuben", skills="Attentiveness 2")
    player = visit("player", width=390)
    player.goto(url("sheet", garth))
    player.locator("#roll-pick_pockets").click()
    player.get_by_role("link", name="Against someone").click()
    verdict = player.locator("#difficulty-verdict")

    player.get_by_label("Against", exact=True).select_option(label="Reuben")
    guess = player.get_by_role("group", name="Your guess at Reuben")
    expect(guess.get_by_label("Their level")).to_have_value("2")
    guess.get_by_label("Their rating").fill("26")
    expect(verdict).to_contain_text(f"At 10: {percent(counted(13, 10, 26, 1))}")
    expect(guess.get_by_label("Their rating")).to_be_focused()

    best = max(range(34), key=lambda difficulty: counted(13, difficulty, 26, 1))
    player.get_by_role("button", name=f"Take {best}").click()
    expect(verdict).to_contain_text("There is none better")
    player.locator(".plot button[value='5']").click()
    expect(verdict).to_contain_text(f"At 5: {percent(counted(13, 5, 26, 1))}")

    player.get_by_text("Every difficulty").click()
    for scheme in ("light", "dark"):
        player.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert [fault["id"] for fault in Axe().run(player, "#panel").response["violations"]] == []
    assert player.evaluate("panel.scrollWidth <= panel.clientWidth")

    player.get_by_label("Against", exact=True).select_option(value="")
    expect(guess).to_have_count(0)
    player.get_by_label("Their rating").fill("26")
    expect(verdict).to_contain_text(f"At 5: {percent(counted(13, 5, 26, 3))}")
    with player.expect_response("**/odds/*"):
        player.get_by_label("DM and me").check()
    with player.expect_response("**/odds/*"):
        player.get_by_label("Your own dice").fill("9")
    assert not overlap(player.get_by_label("Your own dice"), player.locator(".roll-footer"))
    player.get_by_role("dialog").get_by_role("button", name="Roll").click()
    expect(player.get_by_role("dialog")).to_contain_text("Lost by 5")
    assert (Roll.objects.get().audience, Roll.objects.get().physical) == ("chosen", True)
