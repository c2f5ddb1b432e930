"""Pages follow the campaign, say so when they cannot, and disturb nobody."""

from threading import Event
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.events.live.notices import announce
from campaign.models import Campaign
from campaign.people.services import remove_member
from characters.belongings.services import transfer
from downtime.advancing.services import advance
from table.dicebox import services as dicebox
from table.dicebox.services import say, throw
from tests.browser.conftest import log_in
from tests.characters.pages import campaign_url, url
from tests.factories import make_character
from tests.tenday.processes import PATIENCE, wait_until


@pytest.fixture
def a_day_passes(table):
    """Change the campaign from outside, and wait until the pages show it."""
    days = iter(range(13, 90))

    def a_day_passes(*pages):
        advance(table.dm, uuid4(), days=1)
        date = f"Winter {next(days)}"
        for page in pages:
            expect(page.locator("#today")).to_contain_text(date)

    return a_day_passes


@pytest.fixture
def home(visit, table):
    page = visit("player", width=390)
    page.goto(table.campaign.get_absolute_url())
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


@pytest.fixture
def messages_may_pass(site, monkeypatch):
    """The server holds every message until this is set."""
    gate = Event()

    def say_when_let(*arguments, **options):
        gate.wait(PATIENCE)
        return say(*arguments, **options)

    monkeypatch.setattr(dicebox, "say", say_when_let)
    yield gate
    gate.set()


def says(page, text):
    lines = page.locator("#connection p:visible")
    expect(lines).to_contain_text([text]) if text else expect(lines).to_have_count(0)


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_page_catches_up_after_a_restart_a_hidden_spell_and_a_sleep(home, site, a_day_passes):
    today = home.locator("#today")
    a_day_passes(home)

    site.stop()
    says(home, "Disconnected")
    a_day_passes()
    site.start()
    expect(today).to_contain_text("Winter 14")
    says(home, None)

    set_hidden(home, True)
    wait_until(lambda: not site.hub.has_streams)
    a_day_passes()
    set_hidden(home, False)
    expect(today).to_contain_text("Winter 15")

    # On waking, the clock has jumped and the stream looks open, but may lead nowhere.
    with home.expect_request("**/live/"):
        home.evaluate("{ const { now } = Date; Date.now = () => now() + 3_600_000; } null")
    a_day_passes(home)
    assert home.locator(".toast.error").count() == 0


def test_a_page_tries_again_when_the_news_arrives_but_its_fetch_fails(home, a_day_passes):
    failing = Event()
    home.route(home.url, lambda route: route.abort() if failing.is_set() else route.continue_())
    # A page that is already open can slip a request past a new route.
    home.reload()

    failing.set()
    a_day_passes()
    says(home, "Disconnected")
    failing.clear()
    expect(home.locator("#today")).to_contain_text("Winter 13")
    says(home, None)
    assert home.locator(".toast.error").count() == 0


def test_a_page_says_that_its_login_or_its_seat_is_gone_and_stops_asking(home, table, a_day_passes):
    Session.objects.all().delete()
    says(home, "You are logged out")
    expect(home.locator("main")).to_be_empty()
    a_day_passes()
    log_in(home.context.new_page(), "player")
    set_hidden(home, False)
    expect(home.locator("#today")).to_contain_text("Winter 13")
    expect(home.locator("#connection")).to_have_attribute("data-state", "live")

    home.clock.install()
    remove_member(table.dm, uuid4(), table.player)
    says(home, "You are no longer in this campaign")
    asked = []
    home.on("request", lambda request: asked.append(request.url))
    home.clock.run_for(60_000)
    says(home, "You are no longer in this campaign")
    assert asked == []


def test_a_page_that_is_hidden_from_its_viewer_says_so_until_it_is_back(home, table, a_day_passes):
    home.goto(url("history", make_character(table.other)))
    Campaign.objects.update(open_sheets=False)
    a_day_passes()
    says(home, "This page has moved, or is gone")
    expect(home.locator("main")).to_be_empty()
    Campaign.objects.update(open_sheets=True)
    a_day_passes(home)
    says(home, None)
    expect(home.locator("main")).to_contain_text("Lira")


def test_a_panel_closes_when_what_it_shows_is_hidden(home, table, a_day_passes):
    event = table.campaign.events.create(title="Ambush", day=table.campaign.day + 2)
    a_day_passes(home)
    home.locator("main").get_by_role("link", name="Ambush").first.click()
    expect(home.locator("#panel")).to_contain_text("Ambush")
    table.campaign.events.filter(pk=event.pk).update(visibility="dm")
    a_day_passes(home)
    expect(home.locator("body")).not_to_contain_text("Ambush")


def test_nothing_is_fetched_under_a_press(home, table, a_day_passes):
    make_character(table.player)
    link = home.locator("main").get_by_role("link", name="Lira").first
    link.hover()
    fetches = []
    home.on("request", lambda request: request.url == home.url and fetches.append(request))

    home.mouse.down()
    for _ in range(20):
        announce(table.campaign.pk)
    a_day_passes()
    home.wait_for_timeout(300)
    assert fetches == []
    with home.expect_navigation():
        home.mouse.up()
    assert "/characters/" in home.url


def test_a_sheet_shows_a_change_and_keeps_what_is_typed_and_open(visit, table, a_day_passes):
    lira = make_character(table.player, skills="Singing 2\nClimbing 1", points=20)
    page = visit("player", width=390)
    page.goto(lira.get_absolute_url())
    box = page.get_by_label("Filter skills")
    box.fill("sig")
    box.press("ArrowLeft")
    place = box.bounding_box()

    transfer(table.dm, uuid4(), character=lira, amount=50_000)
    a_day_passes(page)
    expect(page.get_by_role("region", name="Equipment")).to_contain_text("$500")
    assert box.bounding_box() == place
    page.keyboard.type("n")
    expect(box).to_have_value("sing")

    page.click("#rating-singing")
    a_day_passes(page)
    expect(page.locator("#parts-singing")).to_be_visible()
    expect(page.locator("#skill-list > li:visible")).to_have_count(1)

    page.keyboard.press("Escape")
    page.click("#edit-notes")
    page.fill("[name=text]", "The toll-keeper")
    a_day_passes(page)
    page.keyboard.type(" lies.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#notes")).to_contain_text("The toll-keeper lies.")


def test_forms_on_pages_keep_their_rows_their_previews_and_their_errors(visit, table, a_day_passes):
    page = visit("dm")
    page.goto(campaign_url("calendar:edit", table))
    a_day_passes(page)
    expect(page.locator("noscript *")).to_have_count(0)
    page.get_by_role("button", name="Add a leap rule").click()
    page.get_by_label("Month or festival").fill("Autumn")
    page.get_by_label("Every … years").fill("4")
    expect(page.locator("#preview")).to_contain_text("3032: 366 days")
    a_day_passes(page)
    expect(page.get_by_label("Month or festival")).to_have_value("Autumn")
    expect(page.get_by_label("Every … years")).to_be_focused()
    expect(page.locator("#preview")).to_contain_text("3032: 366 days")

    page.goto(campaign_url("characters:enter", table))
    page.fill("[name=skills]", "clim")
    a_day_passes(page)
    page.locator(".suggestions").get_by_role("button", name="Climbing", exact=True).click()
    expect(page.locator("[name=skills]")).to_have_value("Climbing ")
    page.once("dialog", lambda question: question.accept())

    page.goto(campaign_url("people:settings", table))
    name, open_sheets = page.locator("[name=name]"), page.locator("[name=open_sheets]")
    open_sheets.uncheck()
    name.fill(" ")
    a_day_passes(page)
    expect(name).to_have_value(" ")
    name.press("Enter")
    expect(page.locator(".errorlist")).to_be_visible()
    a_day_passes(page)
    expect(page.locator(".errorlist")).to_be_visible()
    expect(open_sheets).not_to_be_checked()


def test_the_log_grows_under_a_half_typed_message_and_holds_a_readers_place(
    visit, table, messages_may_pass
):
    def roll(label):
        throw(table.other, uuid4(), expression=f"d6 # {label}")

    for number in range(30):
        say(table.dm, uuid4(), text=f"Line {number}.")
    page = visit("player", width=390)
    page.goto(campaign_url("rolls:log", table))
    box, log = page.locator("#talk [name=text]"), page.locator("#log")
    page.click("#dicebox [data-setting]")
    box.fill("I du")
    roll("first")
    expect(log).to_contain_text("first")
    expect(page.get_by_text("What can I type?")).to_be_visible()

    # The next message is begun while the first is still on its way.
    page.keyboard.type("ck")
    with page.expect_request("**/say/"):
        page.keyboard.press("Enter")
    page.keyboard.type("I du")
    expect(box).to_have_value("I duckI du")
    messages_may_pass.set()
    expect(log.locator("q", has_text="I duck")).to_have_count(1)
    expect(box).to_have_value("I du")
    page.keyboard.type("ck")
    page.keyboard.press("Enter")
    expect(log.locator("q", has_text="I duck")).to_have_count(2)
    expect(box).to_have_value("")
    expect(box).to_be_focused()

    # Not every browser holds the place by itself.
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    line = page.get_by_text("Line 3.")
    line.scroll_into_view_if_needed()
    top = line.bounding_box()["y"]
    roll("second")
    expect(log).to_contain_text("second")
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)
