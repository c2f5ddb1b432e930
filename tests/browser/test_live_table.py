"""A DM and two players, each at their own screen. Nobody ever reloads."""

import pytest
from playwright.sync_api import expect

from characters.models import Roll
from rules.expressions.dice import FixedDice, RandomDice
from table.calls import contests
from table.checks import recording
from tests.characters.pages import campaign_url
from tests.factories import make_character


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll, in turn. Its seeded rehearsals keep their own."""
    loaded = FixedDice()

    def source(seed=None):
        return loaded if seed is None else RandomDice(seed=seed)

    monkeypatch.setattr(recording, "RandomDice", source)
    monkeypatch.setattr(contests, "RandomDice", source)
    return loaded.left


def answer(page):
    page.locator(".prompt").get_by_role("button", name="Roll").click()
    expect(page.locator(".prompt")).to_have_count(0)


def test_a_called_roll_a_contest_and_a_reconnect(visit, site, table, dice):
    lira = make_character(table.player, "Lira", skills="Climbing 1\nStealth 3")
    make_character(table.other, "Oren", skills="Climbing 2\nAttentiveness 1")
    dm, asha, ben = visit("dm"), visit("player", width=390), visit("other", width=390)
    dm.goto(campaign_url("calls:index", table))
    asha.goto(lira.get_absolute_url())
    ben.goto(campaign_url("rolls:log", table))
    loads = []
    for page in (dm, asha, ben):
        page.on("load", loads.append)
    message = ben.locator("#talk [name=text]")
    message.fill("Is that a ro")

    # The DM calls for a roll from both. Climbing is 8 for Lira and 10 for Oren.
    dm.get_by_role("link", name="Call for a roll").click()
    dm.get_by_label("Roll", exact=True).select_option("skill:climbing")
    expect(dm.locator("#chances")).to_contain_text("Oren d20 + 10")
    dm.get_by_label("Difficulty", exact=True).fill("8")
    dm.get_by_role("button", name="Call for it").click()
    expect(asha.locator(".prompt")).to_contain_text("Climbing for Lira")
    expect(ben.locator(".prompt")).to_contain_text("Climbing for Oren")
    expect(message).to_be_focused()

    places = dm.locator("#board .place")
    dice.extend([12, 7])  # 8 + 12 against 8 + 7
    answer(asha)
    expect(places).to_contain_text(["Made by 5", "Waiting"])
    dice.extend([4, 9])  # 10 + 4 against 8 + 9
    answer(ben)
    expect(places).to_contain_text(["Made by 5", "by 3"])
    expect(ben.locator("#log")).to_contain_text("Made by 5")
    dm.keyboard.press("Escape")

    # Lira sneaks past Oren while Ben's phone is out of reach. The contest waits for him.
    ben.context.set_offline(True)
    expect(ben.get_by_text("Disconnected")).to_be_visible()
    asha.click("#roll-stealth")
    asha.get_by_role("link", name="Against someone").click()
    asha.get_by_label("Against", exact=True).select_option(label="Oren")
    asha.locator("#roll-form [name$=difficulty]").fill("10")
    dice.extend([9, 7])  # 12 + 9 against 10 + 7
    asha.locator("#roll-form .roll-footer").get_by_role("button").click()
    expect(asha.locator("#board")).to_contain_text("Waiting")
    contest = dm.locator("main .board", has_text="Stealth")
    expect(contest).to_contain_text("Waiting")
    expect(ben.locator(".prompt")).to_have_count(0)
    assert Roll.objects.count() == 2

    # The server restarts, too. Everyone comes back, and Ben finds the challenge.
    site.stop()
    for page in (dm, asha):
        expect(page.get_by_text("Disconnected")).to_be_visible()
    site.start()
    ben.context.set_offline(False)
    expect(ben.locator(".prompt")).to_contain_text("Lira tries Stealth")
    dice.extend([11, 13])  # 8 + 11 against her 10, 4 for her two levels' lead, and 13
    answer(ben)
    for result in (asha.locator("#board"), contest, ben.locator("#log")):
        expect(result).to_contain_text("Won by 8")

    expect(message).to_have_value("Is that a ro")
    for page in (dm, asha, ben):
        expect(page.get_by_text("Disconnected")).to_be_hidden()
        assert page.locator(".error").all_inner_texts() == []
    assert loads == []
    assert not dice
