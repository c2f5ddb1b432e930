"""Whole requests, each on a connection of its own."""

from functools import partial

from characters.models import Character
from tests.characters.pages import campaign_url, fresh, standing, url, visit


def double_click(at_once, page, to=None, **typed):
    twin = visit(page.response.wsgi_request.user, page.path)
    twin.forms = page.forms
    return at_once(partial(page.send, to, **typed), partial(twin.send, to, **typed))


def test_two_simultaneous_spends_cannot_overdraw(at_once, table, lira):
    pages = [visit(table.player, url("spend", lira, skill)) for skill in ("singing", "climbing")]
    results = at_once(*(partial(page.send, points=15) for page in pages))
    assert fresh(lira).state.points == 5
    [refused] = [page for page in results if page.errors]
    assert "has only 5" in refused.errors["points"]


def test_two_people_buying_the_same_level_buy_it_once(at_once, table, lira):
    pages = [visit(who, url("spend", lira, "singing")) for who in (table.player, table.dm)]
    results = at_once(*(page.send for page in pages))
    assert standing(lira, "singing") == (3, 0, 14)
    [refused] = [page for page in results if "price has changed" in page.text]
    assert (refused.values["level"], refused.values["due"]) == ("4", "8")


def test_an_award_during_a_spend_loses_neither(at_once, table, lira):
    award = visit(table.dm, campaign_url("characters:award", table))
    spend = visit(table.player, url("spend", lira, "singing"))
    at_once(partial(award.send, points=5, reason="The ferry"), spend.send)
    assert standing(lira, "singing") == (3, 0, 19)


def test_a_double_click_spends_once(at_once, table, lira):
    results = double_click(at_once, visit(table.player, url("spend", lira, "singing")))
    assert standing(lira, "singing") == (3, 0, 14)
    assert all("Raised Singing to level 3" in page.text for page in results)


def test_a_double_click_awards_once(at_once, table, lira):
    page = visit(table.dm, campaign_url("characters:award", table))
    double_click(at_once, page, points=5, reason="The ferry")
    assert fresh(lira).state.points == 25


def test_a_double_click_rolls_once_and_shows_that_roll(at_once, table, lira):
    results = double_click(at_once, visit(table.player, url("rolls:roll", lira, "skill:singing")))
    assert {page.path for page in results} == {lira.rolls.get().get_absolute_url()}


def test_two_people_undoing_one_purchase_refund_it_once(at_once, table, lira):
    visit(table.player, url("spend", lira, "singing")).send()
    undo = url("undo", lira, lira.entries.latest("pk").pk)
    pages = [visit(who, url("history", lira)) for who in (table.player, table.dm)]
    at_once(*(partial(page.send, undo) for page in pages))
    assert standing(lira, "singing") == (2, 0, 20)


def test_of_two_notes_saved_together_the_loser_is_shown_the_winner(at_once, table, lira):
    pages = [visit(who, url("notes", lira)) for who in (table.player, table.dm)]
    results = at_once(partial(pages[0].send, text="Geese"), partial(pages[1].send, text="Swans"))
    [refused] = [page for page in results if page.errors]
    assert f"As they now stand {Character.objects.get().notes}" in refused.text
