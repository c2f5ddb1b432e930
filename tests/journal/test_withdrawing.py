"""A reveal asks first, and a DM can take it, or any version, back."""

import re
from uuid import uuid4

import pytest

from campaign.audience import Audience
from journal.pages import services
from rules.errors import Refusal
from tests.characters.pages import visit
from tests.journal.support import change, fresh, url, write
from tests.journal.test_reading import everything_read_by
from tests.tenday.archive.archives import as_text, exported


@pytest.fixture
def page(table):
    return write(table.dm, text="The ferry sank.", dm_text="Harl cut the ROPE.")


def reveal(table, page):
    return services.reveal_dm_text(table.dm, uuid4(), page=page).versions.get()


def withdraw(table, version):
    return visit(table.dm, url("withdraw", version.page, version.pk)).send()


def players_know(table, page):
    return "ROPE" in everything_read_by(table.player, table, page) + as_text(exported(table.player))


def test_a_reveal_shows_what_it_will_reveal_and_reveals_nothing_else(table, page):
    question = visit(table.dm, url("reveal_dm_part", page))
    assert "Who reads it: Everyone. Harl cut the ROPE." in question.text
    change(table.dm, page, dm_text="Harl cut the ROPE, for Oren.")
    again = question.send()
    assert "has just changed" in again.text
    assert not players_know(table, page)
    again.send()
    assert fresh(page).text == "The ferry sank.\n\nHarl cut the ROPE, for Oren."


def test_a_reveal_is_taken_back_at_once(table, page):
    version = reveal(table, page)
    assert url("withdraw", page, version.pk) in visit(table.dm, url("page", page)).html
    withdraw(table, version)
    assert (fresh(page).text, fresh(page).dm_text) == ("The ferry sank.", "Harl cut the ROPE.")
    assert not players_know(table, page)
    assert "revealed" not in visit(table.player, url("history", page)).text
    assert "Withdrawn" in visit(table.dm, url("history", page)).text


def test_a_reveal_is_withdrawn_after_the_earlier_version_was_restored(table, page):
    version = reveal(table, page)
    services.restore(table.dm, uuid4(), version=page.versions.earliest("pk"))
    withdraw(table, version)
    assert (fresh(page).text, fresh(page).dm_text) == ("The ferry sank.", "Harl cut the ROPE.")
    assert not players_know(table, page)
    with pytest.raises(Refusal, match="not in your history"):
        services.restore(table.player, uuid4(), version=version)


def test_what_players_wrote_since_a_reveal_stays(table, page):
    version = reveal(table, page)
    change(table.player, page, text="The old ferry sank.\n\nHarl cut the long ROPE.")
    change(table.other, page, text=f"{fresh(page).text}\n\nWe swam.")
    withdraw(table, version)
    assert not players_know(table, page)
    assert fresh(page).text == "The old ferry sank.\n\nWe swam."
    assert fresh(page).dm_text == "Harl cut the long ROPE."


def offered(who, page):
    """The address behind the page's "Take back the reveal"."""
    found = re.search(r'id="take-back"[^>]*href="([^"]+)"', visit(who, url("page", page)).html)
    return found and found[1]


def test_the_page_offers_each_reveal_until_it_is_taken_back(table):
    page = write(table.dm, text="A letter", dm_text="The ROPE", visibility=Audience.DM)
    assert offered(table.dm, page) is None
    whole = services.reveal(table.dm, uuid4(), page=page).versions.get()
    part = reveal(table, page)
    change(table.player, page, text=f"{fresh(page).text}\n\nWe swam.")
    change(table.dm, page, dm_text="More")
    assert offered(table.player, page) is None
    for version in (part, whole):
        assert offered(table.dm, page) == url("withdraw", page, version.pk)
        withdraw(table, version)
    assert offered(table.dm, page) is None
    assert (fresh(page).visibility, fresh(page).text) == (Audience.DM, "A letter\n\nWe swam.")


def test_a_reveal_is_still_offered_after_an_earlier_one_was_taken_back(table, page):
    first = reveal(table, page)
    change(table.dm, page, dm_text="Oren paid.")
    second = reveal(table, page)
    withdraw(table, first)
    assert offered(table.dm, page) == url("withdraw", page, second.pk)
    withdraw(table, second)
    assert (fresh(page).text, offered(table.dm, page)) == ("The ferry sank.", None)
    assert "Oren paid" not in everything_read_by(table.player, table, page)


def latest_line(who, page):
    html = visit(who, url("history", page)).html
    return re.search(r'<li id="version.*?<b>(.*?)</b> ([^\n]*)', html, re.DOTALL).groups()


def test_what_stays_of_withdrawn_versions_is_credited_to_its_writers(table, page):
    version = reveal(table, page)
    change(table.player, page, text="The old ferry sank.\n\nHarl cut the ROPE.")
    change(table.other, page, text=f"{fresh(page).text}\n\nWe swam the river.")
    withdraw(table, version)
    both = f"{table.player.user} and {table.other.user}"
    assert latest_line(table.spectator, page) == (both, "edited the page")
    assert "+5 words" in visit(table.player, url("history", page)).text
    assert f"Last change by {both}" in visit(table.player, url("page", page)).text
    assert latest_line(table.dm, page) == (str(table.dm.user), "took back a reveal")
    assert not players_know(table, page)


def test_one_who_changed_only_the_revealed_lines_is_not_named(table, page):
    version = reveal(table, page)
    change(table.player, page, text="The ferry sank.\n\nHarl cut the long ROPE.")
    change(table.other, page, title="The ford")
    withdraw(table, version)
    assert latest_line(table.player, page) == (str(table.other.user), "edited the page")


def test_the_correction_of_a_slip_is_not_credited_with_what_others_wrote(table, page):
    change(table.dm, page, text="The ferry sank. ROPE")
    slip = page.versions.latest("pk")
    change(table.player, page, text="The ferry sank. ROPE\n\nWe swam.")
    change(table.dm, page, text="The ferry sank.\n\nWe swam.")
    withdraw(table, slip)
    assert latest_line(table.other, page) == (str(table.player.user), "edited the page")


@pytest.mark.parametrize("since", ["- Cut the rope", "- Cut the rope now"])
def test_an_older_line_that_resembles_a_reveal_stays(table, since):
    page = write(table.dm, text="- Cut the rope", dm_text="Harl hid the rope.")
    version = reveal(table, page)
    change(table.player, page, text=f"{since}\n\nHarl hid the rope.")
    withdraw(table, version)
    assert (fresh(page).text, fresh(page).dm_text) == (since, "Harl hid the rope.")


def test_an_editor_that_was_open_does_not_bring_a_reveal_back(table, page):
    version = reveal(table, page)
    editor = visit(table.player, url("edit", page))
    withdraw(table, version)
    editor.send(text=f"At dusk.\n\n{editor.values['text']}")
    assert fresh(page).text == "At dusk.\n\nThe ferry sank."


def test_a_page_that_is_taken_back_and_revealed_again_begins_anew(table):
    page = write(table.dm, text="The ROPE", visibility=Audience.DM)
    version = services.reveal(table.dm, uuid4(), page=page).versions.get()
    change(table.player, page, text="The ROPE!")
    withdraw(table, version)
    assert visit(table.player, url("page", page)).status == 404
    change(table.dm, page, text="A letter")
    services.reveal(table.dm, uuid4(), page=page)
    assert not players_know(table, page)


def test_a_version_goes_with_the_later_ones_that_repeat_it_and_can_be_put_back(table):
    page = write(table.dm, text="A ROPE")
    slip = page.versions.get()
    assert "still reads like this" in visit(table.dm, url("withdraw", page, slip.pk)).text
    for text in ("A long ROPE", "A cord", "A long cord"):
        change(table.dm, page, text=text)
    withdraw(table, slip)
    assert not players_know(table, page)
    assert [each.withdrawn for each in page.versions.order_by("pk")] == [True, True, False, False]
    visit(table.dm, url("version", page, slip.pk)).send(url("reinstate", page, slip.pk))
    assert players_know(table, page)


def test_the_services_refuse_a_player(table, page):
    version = page.versions.get()
    for service, what in (
        (services.reveal, {"page": page}),
        (services.reveal_dm_text, {"page": page}),
        (services.delete, {"page": page}),
        (services.withdraw, {"version": version}),
        (services.reinstate, {"version": version}),
    ):
        with pytest.raises(Refusal, match="a DM"):
            service(table.player, uuid4(), **what)
