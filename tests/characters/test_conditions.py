from uuid import uuid4

import pytest

from downtime.advancing.services import advance
from rules.checks.rolls import Attempt
from tests.characters.pages import fresh, url, visit
from tests.characters.printing.reading import text_of
from tests.factories import client_for, form, make_character


def wound(who, character, **typed):
    return visit(who, url("add_wound", character)).send(**{"minus": 3, "days": 10} | typed)


def effect(who, character, **typed):
    page = visit(who, url("add_condition", character))
    return page.send(**{"name": "Fever", "amount": 2} | typed)


def only(character):
    [entry] = fresh(character).state.conditions.items()
    return entry


def singing(character):
    actor = fresh(character).as_actor
    return character.campaign.system.check(actor, Attempt(what="skill:singing"), None).rating.total


def test_a_wound_changes_the_rolls_and_shows_on_the_sheet_and_the_pdf(table, lira):
    sheet = wound(table.dm, lira, name="Arrow", minus="−3")
    assert "Arrow: −3 on all rolls 10 days to heal" in sheet.text
    assert singing(lira) == 7
    pdf = client_for(table.player).get(url("pdf", lira)).content
    assert "Arrow −3 on all rolls 10 days to heal" in text_of(pdf)


def test_attributes_count_when_a_wound_is_made_and_not_again_when_it_is_changed(table):
    frail = make_character(table.player, traits="Slow Healer 2\nPain Susceptible 2")
    assert "Wound: −4 on all rolls 12 days to heal" in wound(table.player, frail).text
    page = visit(table.player, url("change_condition", frail, only(frail)[0]))
    assert "Bite: −4 on all rolls 12 days to heal" in page.send(name="Bite").text


@pytest.mark.parametrize(
    ("typed", "days"), [("+3", 3), ("3 days", 3), ("two ten-days", 20), ("Winter 20", 8)]
)
def test_an_effect_lasts_as_long_as_the_worlds_words_say(table, lira, typed, days):
    effect(table.dm, lira, until=typed)
    assert only(lira)[1].ends == table.campaign.day + days


def test_a_bonus_acts_on_what_was_chosen_until_its_day(table, lira):
    sheet = effect(table.dm, lira, name="Muse", sign="1", target="skill:singing", until="+2")
    assert "Muse: +2 to Singing Ends on Winter 14" in sheet.text
    advance(table.dm, uuid4(), days=1)
    assert singing(lira) == 12
    advance(table.dm, uuid4(), days=1)
    assert singing(lira) == 10


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"until": "yesterday"}, "until"),
        ({"until": "+0"}, "until"),
        ({"until": "whenever"}, "until"),
        ({"amount": ""}, "amount"),
        ({"amount": "-2", "sign": "1"}, "amount"),
        ({"target": ""}, "target"),
        ({"target": "stat:nothing"}, "target"),
    ],
)
def test_a_bad_effect_is_refused_beside_its_field(table, lira, typed, field):
    page = effect(table.dm, lira, **typed)
    assert (list(page.errors), page.values["name"]) == ([field], "Fever")
    assert not fresh(lira).state.conditions


def test_a_quick_choice_fills_in_the_books_numbers(table):
    knight = make_character(table.player, traits="Code of Honor 1")
    sheet = visit(table.dm, url("add_condition", knight, usual="code")).send()
    assert "Broken Code of Honor: −4 on all rolls Ends on Spring 41" in sheet.text
    sheet = visit(table.dm, url("add_condition", knight, usual="berserk")).send()
    assert "Berserk Until it is ended" in sheet.text


def test_what_the_dm_imposed_only_the_dm_changes_or_ends(table, lira):
    effect(table.dm, lira, name="Curse", target="stat:luck")
    id_, curse = only(lira)
    end = url("end_condition", lira, id_)
    assert b"Only a DM can end Curse" in client_for(table.player).post(end, form()).content
    page = visit(table.player, url("change_condition", lira, id_))
    assert "Only a DM can change Curse" in page.send(amount=1).text
    assert only(lira)[1] == curse
    assert "Ended Curse" in visit(table.dm, url("sheet", lira)).send(end).text


def test_a_player_ends_their_own_until_the_dm_has_changed_it(table, lira):
    wound(table.player, lira)
    end = url("end_condition", lira, only(lira)[0])
    assert "Ended Wound" in visit(table.player, url("sheet", lira)).send(end).text
    wound(table.player, lira)
    visit(table.dm, url("change_condition", lira, only(lira)[0])).send(minus=5)
    client_for(table.player).post(url("end_condition", lira, only(lira)[0]), form())
    assert singing(lira) == 5


def test_a_form_opened_before_days_passed_does_not_quietly_undo_the_healing(table, lira):
    wound(table.dm, lira)
    page = visit(table.dm, url("change_condition", lira, only(lira)[0]))
    advance(table.dm, uuid4(), days=4)
    again = page.send(minus=1)
    assert "has changed since you opened it" in again.text
    assert "−1 on all rolls 6 days to heal" in again.send(days=6).text
