"""What ordinary phones and networks do differently from a developer's machine."""

import re
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Action
from campaign.people.services import invite
from downtime.advancing.services import advance
from tests.factories import make_character


def test_real_times_are_in_the_readers_zone(visit, table):
    advance(table.dm, uuid4(), days=1)
    # 19:30 on the 14th in Los Angeles.
    Action.objects.update(created_at=datetime(2026, 1, 15, 3, 30, tzinfo=UTC))

    for zone, date in (("America/Los_Angeles", "14 Jan 2026"), ("Asia/Kolkata", "15 Jan 2026")):
        tab = visit("dm", timezone_id=zone)
        tab.goto(reverse("calendar:year", args=[table.campaign.pk]))
        expect(tab.get_by_role("region", name="Recent advances")).to_contain_text(date)


@pytest.mark.parametrize(("typed", "points"), [("12,5", 0), ("1,000", 1000), ("1.000", 1000)])
def test_a_comma_in_a_number_field_is_not_dropped(visit, table, typed, points):
    lira, tab = make_character(table.player), visit("dm")
    tab.goto(table.campaign.get_absolute_url())
    tab.locator("#award").click()
    tab.get_by_label("Reason").fill("The ferry")
    field = tab.get_by_label("Skill points each")
    field.clear()
    field.press_sequentially(f"{typed}\n")

    expect(tab.locator("body")).to_contain_text("to spend" if points else "Give a whole number")
    lira.refresh_from_db()
    assert lira.state.points == points


def test_copy_works_without_the_clipboard_of_secure_sites(visit, table):
    invite(table.dm, uuid4())
    tab = visit("dm")
    tab.add_init_script("delete Navigator.prototype.clipboard")
    tab.goto(reverse("people:members", args=[table.campaign.pk]))

    tab.get_by_role("button", name="Copy").click()

    tab.get_by_role("link", name="Search").click()
    tab.keyboard.press("ControlOrMeta+v")
    token = table.campaign.invitations.get().token
    expect(tab.get_by_role("searchbox")).to_have_value(re.compile(token))


def test_dialogs_work_after_a_search_a_link_within_the_page_and_back(visit, table):
    tab = visit("player")
    tab.goto(reverse("search", args=[table.campaign.pk]))
    tab.locator("#search-words").fill("stealth")
    tab.wait_for_url("**?q=stealth")
    tab.evaluate("location.hash = 'main'")

    with tab.expect_event("load"):
        tab.evaluate("history.back()")

    tab.locator("main [data-hit]").first.click()
    expect(tab.locator("#panel-title")).to_have_text("Stealth")


def test_menus_open_and_close_in_a_browser_without_popovers(visit, table):
    tab = visit("player", width=390)
    tab.add_init_script("delete HTMLElement.prototype.showPopover")
    tab.goto(make_character(table.player).get_absolute_url())
    opened = tab.locator("[popover][open]")

    tab.get_by_role("button", name="Menu").click()
    expect(opened).to_have_id("account-menu")
    tab.keyboard.press("Escape")
    expect(opened).to_have_count(0)


def test_styles_and_scripts_use_nothing_that_the_oldest_supported_browsers_lack():
    too_new = {
        "css": r"light-dark\(.+\)|@media[^{]*[<>]|^[^@\n]*\{[^}\n]*\{|@scope|@container",
        "js": r"[\"'`].*:(has\(|popover-open)|\.aria(?!Busy)[A-Z]|\(\?<[=!]|toSorted|groupBy",
    }
    found = [
        (file.name, match[0])
        for kind, pattern in too_new.items()
        for file in (settings.BASE_DIR / "static" / kind).rglob(f"*.{kind}")
        if "vendor" not in file.parts
        for match in re.finditer(pattern, file.read_text(), re.MULTILINE)
    ]
    assert found == []
