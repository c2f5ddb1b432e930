from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaign.models import Campaign
from characters.models import Roll
from tests.characters.pages import campaign_url
from tests.factories import make_character
from tests.table.calls.support import call


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]


def faults(page, part):
    return [fault["id"] for fault in Axe().run(page, part).response["violations"]]


def test_a_call_reaches_a_player_who_is_typing_in_a_dialog_and_disturbs_nothing(visit, table):
    lira = make_character(table.player, skills="Climbing 1")
    for name in ("Oren", "Ysolde"):
        make_character(table.other, name)
    player, dm = visit("player", width=390), visit("dm", width=390)
    player.set_viewport_size({"width": 390, "height": 480})
    player.goto(lira.get_absolute_url())
    player.locator("main [hx-get$='/notes/']").first.click()
    notes = player.locator("#panel textarea")
    notes.fill("Half a thought")

    dm.goto(campaign_url("calls:index", table))
    dm.get_by_role("link", name="Call for a roll").click()
    dm.get_by_label("Roll", exact=True).select_option("skill:climbing")
    dm.get_by_role("button", name="Nobody").click()
    dm.get_by_label("Lira").check()
    dm.get_by_label("Difficulty", exact=True).fill("8")
    expect(dm.locator("#chances")).to_have_text("Lira d20 + 8 against d20 + 8 47.5%")
    assert faults(dm, "#panel") == []
    dm.get_by_role("button", name="Call for it").click()
    expect(dm.locator("#board")).to_contain_text("Waiting")

    # The window is too short for both, so the pop-up waits folded until it is wanted.
    folded = player.get_by_role("button", name="A roll waits")
    expect(folded).to_be_visible()
    expect(notes).to_be_focused()
    assert not overlap(folded, notes)
    folded.click()
    expect(player.locator(".prompt")).to_contain_text("47.5% to succeed")
    assert faults(player, "#calls") == []
    player.locator(".prompt").get_by_role("button", name="Roll").dblclick()

    expect(player.locator(".answered")).to_be_visible()
    headline = Roll.objects.get().outcome.headline
    expect(player.locator(".answered")).to_contain_text(headline)
    expect(dm.locator("#board")).to_contain_text(headline)
    expect(notes).to_have_value("Half a thought")
    assert faults(dm, "#panel") == []


def test_options_outlast_another_call_and_change_the_odds(visit, table):
    lira = make_character(table.player, skills="Climbing 1")
    call(table, lira, difficulty=12)
    player = visit("player", width=390)
    player.goto(lira.get_absolute_url())
    first = player.locator(".prompt").first
    first.get_by_text("Options").click()
    first.get_by_label("Bonus or penalty").fill("4")
    expect(first).to_contain_text("47.5% to succeed")

    call(table, lira)
    expect(player.locator(".prompt")).to_have_count(2)
    expect(first.get_by_label("Bonus or penalty")).to_have_value("4")
    expect(first.get_by_label("Bonus or penalty")).to_be_focused()
    expect(first).to_contain_text("47.5% to succeed")
    first.get_by_role("button", name="Roll").click()
    expect(player.locator(".prompt")).to_have_count(1)
    assert Roll.objects.get().outcome.stages[0].throws[0].bonus.total == 12


def test_the_pop_up_shows_its_error_and_stands_aside_for_a_dialog(visit, table):
    Campaign.objects.update(physical_dice=True)
    lira = make_character(table.player, skills="Climbing 1")
    for _ in range(3):
        call(table, lira)
    player = visit("player", width=390)
    player.goto(lira.get_absolute_url())
    last = player.locator(".prompt").last
    last.get_by_text("Own dice and options").click()
    last.get_by_label("Your own dice").fill("21")
    last.get_by_role("button", name="Roll").click()
    expect(last.get_by_text("A d20 cannot show 21.")).to_be_in_viewport(ratio=1)

    player.locator("main [hx-get$='/notes/']").first.dispatch_event("click")
    expect(player.get_by_role("button", name="A roll waits")).to_be_visible()
    player.keyboard.press("Escape")
    expect(last).to_be_visible()


def test_later_holds_from_page_to_page_until_another_roll_is_called(visit, table):
    lira = make_character(table.player, skills="Climbing 1")
    call(table, lira)
    player = visit("player", width=390)
    player.goto(lira.get_absolute_url())
    player.get_by_role("button", name="Later").click()

    player.goto(table.campaign.get_absolute_url())
    expect(player.get_by_role("button", name="A roll waits")).to_be_visible()
    expect(player.locator(".prompt")).to_be_hidden()
    call(table, lira)
    expect(player.locator(".prompt:visible")).to_have_count(2)
