"""What an open page does when the server is upgraded, or its disk is full."""

from uuid import uuid4

from django.db import OperationalError
from playwright.sync_api import expect

from campaign.events.live import views
from downtime.advancing.services import advance
from tenday.hosting import database


def open_home(visit, table):
    page = visit("player", width=390)
    page.goto(table.campaign.get_absolute_url())
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


def test_a_page_left_open_through_an_upgrade_takes_the_new_scripts(visit, table, settings):
    page = open_home(visit, table)
    settings.STATIC_URL = "/static/v-upgraded/"

    with page.expect_request("**/static/v-upgraded/js/morph.js"):
        advance(table.dm, uuid4(), days=1)

    expect(page.locator("#today")).to_contain_text("Winter 13")


def test_an_open_page_blames_the_disk_and_not_the_connection(
    visit, table, site, monkeypatch, console_errors
):
    def fail(_):
        raise OperationalError

    page = open_home(visit, table)
    with monkeypatch.context() as full:
        full.setattr(database, "has_less_room_than", lambda _: True)
        full.setattr(views.events, "changed", fail)
        site.restart()
        expect(page.locator("#connection p:visible")).to_contain_text("disk is full")

    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    console_errors[:] = [error for error in console_errors if "status of 507" not in error]
