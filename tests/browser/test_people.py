import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import PASSWORD


def make_link(dm, table):
    dm.goto(reverse("people:members", args=[table.campaign.pk]))
    dm.get_by_role("link", name="Invite").click()
    dm.get_by_role("button", name="Make the link").click()
    return dm.get_by_label("Player link").input_value()


def test_one_link_brings_in_a_newcomer_and_someone_with_an_account(visit, table):
    dm = visit("dm")
    link = make_link(dm, table)

    newcomer = visit(None, width=390)
    newcomer.goto(link)
    newcomer.get_by_role("link", name="Create an account").click()
    newcomer.get_by_label("Username").fill("wren")
    newcomer.get_by_label("Password", exact=True).fill(PASSWORD)
    newcomer.get_by_label("Password again").fill(PASSWORD)
    newcomer.get_by_role("button", name="Create account and join").click()
    expect(newcomer).to_have_url(table.campaign.get_absolute_url())

    regular = visit(None)
    regular.goto(link)
    regular.get_by_role("link", name="log in").click()
    regular.get_by_label("Username").fill("Outsider")
    regular.get_by_label("Password").fill(PASSWORD)
    regular.get_by_role("button", name="Log in").click()
    regular.get_by_role("button", name="Join as outsider").click()
    expect(regular).to_have_url(table.campaign.get_absolute_url())

    dm.get_by_role("link", name="Revoke").click()
    dm.get_by_role("button", name="Revoke").click()
    expect(dm.get_by_text("No link is open")).to_be_visible()
    expect(dm.get_by_role("link", name="Manage")).to_have_count(6)


def test_a_dm_steps_down_only_after_naming_a_successor(visit, table):
    dm = visit("dm", width=390)
    dm.goto(reverse("people:members", args=[table.campaign.pk]))

    def give(name, role):
        dm.get_by_role("link", name=f"Manage {name}").click()
        dm.get_by_label(f"{role}:").check()
        dm.get_by_role("button", name="Save").click()

    give("dm", "Player")
    expect(dm.get_by_role("dialog")).to_contain_text("A campaign needs a DM")
    dm.keyboard.press("Escape")

    give("player", "DM")
    expect(dm.get_by_text("player’s role is saved")).to_be_visible()
    give("dm", "Player")
    expect(dm.get_by_role("link", name="Manage")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_pass_axe(visit, table, scheme):
    dm = visit("dm", width=390)
    dm.emulate_media(color_scheme=scheme)
    make_link(dm, table)
    settings = reverse("people:settings", args=[table.campaign.pk])

    for url in (dm.url, settings, reverse("profile"), reverse("login")):
        dm.goto(url)
        assert dm.evaluate("document.documentElement.scrollWidth") <= 390
        assert Axe().run(dm).response["violations"] == []
