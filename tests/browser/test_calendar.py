import math

import pytest
from playwright.sync_api import expect

from calendar_app.wheel import LABEL_RADIUS
from tests.calendar_app.worlds import MONTHS


def test_a_player_sets_a_reminder_in_their_own_words_changes_it_and_deletes_it(visit, table):
    page = visit("player", width=390)
    page.goto(table.campaign.get_absolute_url())
    page.click("#add-reminder")
    page.get_by_label("What").fill("Repay Osk")
    page.get_by_label("When").fill("Winter 99")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".errorlist")).to_contain_text("run from 1 to 90")

    page.get_by_label("When").fill("three ten-days")
    expect(page.locator("output").first).to_have_text("Winter 42, 3031 · in 30 days")
    expect(page.locator(".errorlist")).to_be_hidden()
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Repay Osk").click()
    page.get_by_role("link", name="Change").click()
    page.get_by_label("Repeats").select_option(label="Every season")
    page.get_by_label("Until").fill("a year")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Due Winter 42 · Every season").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No events or reminders lie ahead.")).to_be_visible()


def test_the_dm_sets_the_time_with_one_tap_and_converts_a_year_as_they_type(visit, table):
    page = visit("dm")
    page.goto(f"{table.campaign.get_absolute_url()}calendar/")
    page.get_by_role("button", name="5: Sunset").click()
    expect(page.locator("#time-of-day")).to_contain_text("five fingers")

    page.click("#convert")
    page.get_by_label("Counted by").select_option("Ona Tengu")
    page.locator("#id_number").fill("0")
    expect(page.locator("#converted h3")).to_contain_text("3003")


@pytest.mark.parametrize("suffix", ["", " of the Long Shadows"])
def test_the_names_round_the_wheel_do_not_run_into_each_other(visit, table, suffix):
    months = [{"name": name + suffix, "days": days} for name, days in MONTHS.items()]
    table.campaign.calendar = {"name": "Old Calendar", "periods": months}
    table.campaign.save()
    page = visit("player")
    page.goto(f"{table.campaign.get_absolute_url()}calendar/")
    expect(page.locator(".heading .eyebrow").first).to_contain_text("Old Calendar ·")
    page.evaluate("document.fonts.ready")
    measure = "names => names.map(name => name.getComputedTextLength())"
    widths = page.locator(".wheel text").evaluate_all(measure)
    for width, days in zip(widths, MONTHS.values(), strict=True):
        assert 0 < width < math.tau * LABEL_RADIUS * days / 365
