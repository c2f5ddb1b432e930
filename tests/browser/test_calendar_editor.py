from django.urls import reverse
from playwright.sync_api import expect


def test_a_dm_adds_a_leap_day_and_watches_the_preview(visit, table):
    page = visit("dm", width=390)
    page.goto(reverse("calendar:edit", args=[table.campaign.pk]))
    page.get_by_role("button", name="Add a leap rule").click()
    page.get_by_label("Month or festival").fill("Autumn")
    page.get_by_label("Every … years").fill("4")
    expect(page.locator("#preview")).to_contain_text("3032: 366 days")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Today, in this calendar").fill("Autumn 91, 3032")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Change the calendar").click()
    expect(page.locator("#today")).to_contain_text("Autumn 91")
