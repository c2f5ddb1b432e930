from uuid import uuid4

import pytest

from campaign.audience import Audience
from campaign.models import Campaign
from characters.models import Character, Roll, Status
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.calls import access, services
from table.calls.models import Call
from table.rolls.services import retry
from tests.characters.pages import campaign_url, queries, url, visit
from tests.factories import client_for, form, make_character
from tests.table.calls.support import answer, call, index, pop_up, tap, totals


def new(table, **query):
    return visit(table.dm, campaign_url("calls:new", table, **query))


def test_the_dm_calls_on_the_party_and_each_player_is_shown_their_own_odds(table, lira, oren, harl):
    page = new(table, what="skill:climbing")
    assert page.values["characters"] == [str(lira.pk), str(oren.pk)]
    board = page.send(difficulty=" 8 ", note="<b>The weir</b>")

    assert "Lira Waiting · 47.5%" in board.text
    # At 4 ahead, 264 of the 400 pairs of dice win, and 4 of those are a natural 1.
    assert "Climbing for Oren “<b>The weir</b>” 65% to succeed" in pop_up(table, table.other).text
    assert "Lira" not in pop_up(table, table.other).text
    assert pop_up(table, table.dm).text == pop_up(table, table.spectator).text == ""
    assert [access.waiting_for(m).count() for m in (table.dm, table.player)] == [2, 1]
    assert not Roll.objects.exists()


def test_one_tap_answers_and_a_second_changes_nothing(table, lira):
    called = call(table, lira, difficulty=15, note="The weir")
    told = tap(table, table.player, called, lira)
    tap(table, table.dm, called, lira)

    roll = Roll.objects.get()
    assert (roll.character, roll.note, roll.attempt.answers) == (
        lira,
        "The weir",
        {"difficulty": 15},
    )
    assert roll.outcome.headline in told.text
    assert pop_up(table, table.player).text == ""


def test_the_dm_and_the_player_tapping_together_make_one_roll(table, lira, at_once):
    roll_request = call(table, lira).roll_requests.get()
    at_once(
        lambda: services.answer(table.dm, uuid4(), roll_request=roll_request),
        lambda: services.answer(table.player, uuid4(), roll_request=roll_request),
    )
    assert Roll.objects.count() == 1


def test_a_player_can_add_a_bonus_but_not_change_the_difficulty(table, lira):
    tap(table, table.player, call(table, lira, difficulty=20), lira, modifier="−2", difficulty="0")
    mine, referees = Roll.objects.get().outcome.stages[0].throws
    assert (mine.bonus.total, referees.bonus.total) == (6, 20)


def test_typed_dice_answer_a_call_and_a_wrong_one_is_kept(table, lira, physical_dice):
    called = call(table, lira)
    refused = tap(table, table.player, called, lira, faces="21")
    assert "A d20 cannot show 21." in refused.text
    assert 'value="21"' in refused.html
    tap(table, table.player, called, lira, faces="17")
    roll = Roll.objects.get()
    assert (roll.physical, totals(roll)[0][0]) == (True, 25)


def test_results_stand_side_by_side_and_the_dm_rolls_for_the_rest(table, lira, oren):
    called = call(table, lira, oren)
    answer(table.player, called, lira, 15, 3)
    assert "Lira 15 Made by 10 23 to 13 Oren Waiting" in index(table, table.dm).text

    services.answer_rest(table.dm, uuid4(), call=called, dice=FixedDice(2, 9))
    page = index(table, table.spectator)
    assert "Oren 2 Failed by 5 14 to 19" in page.text
    assert "1 of 2 succeeded" in page.text


def test_a_call_can_be_answered_without_javascript(table, lira):
    address = campaign_url("calls:answer", table, call(table, lira).roll_requests.get().pk)
    board = index(table, table.player).send(address)
    assert Roll.objects.get().outcome.headline in board.text


def test_calling_it_off_keeps_what_was_rolled_and_takes_the_pop_up_away(table, lira, oren):
    called = call(table, lira, oren)
    answer(table.player, called, lira, 15, 3)
    index(table, table.dm).send(campaign_url("calls:cancel", table, called.pk))

    assert pop_up(table, table.other).text == ""
    assert "That roll has been called off." in tap(table, table.other, called, oren).text
    assert Roll.objects.get().character == lira


def test_one_who_cannot_try_says_why_and_holds_nobody_up(table, lira):
    bard = make_character(table.other, "Ysolde", skills="Musician (Lute) 2")
    called = call(table, lira, bard, what="skill:musician")
    assert "Lira Cannot roll Lira cannot try Musician" in index(table, table.dm).text
    assert [roll_request.character for roll_request in access.waiting_for(table.dm)] == [bard]
    answer(table.other, called, bard, 10, 10)
    assert not access.waiting_for(table.dm)


def test_why_a_private_sheet_cannot_roll_is_not_told_to_others(table, lira, private_sheets):
    call(
        table, lira, make_character(table.other, skills="Musician (Lute) 2"), what="skill:musician"
    )
    assert "starred" in index(table, table.player).text
    assert "starred" not in index(table, table.other).text


@pytest.mark.parametrize(
    ("what", "why"), [("skill:musician", "cannot try"), ("skill:ambush", "takes a contest")]
)
def test_a_call_that_nobody_could_answer_is_refused(table, lira, what, why):
    page = new(table).send(what=what, note="Kept")
    assert why in page.errors["call_what"]
    assert page.values["note"] == "Kept"
    assert not Call.objects.exists()


def test_someone_who_has_left_play_does_not_block_the_rest(table, lira, oren):
    called = call(table, lira, oren)
    Character.objects.filter(pk=lira.pk).update(status=Status.RETIRED)
    assert pop_up(table, table.player).text == ""
    services.answer_rest(table.dm, uuid4(), call=called)
    assert Roll.objects.get().character == oren
    assert "Lira is no longer in play." in index(table, table.dm).text


def test_each_plays_their_best_instrument_unless_one_is_named(table):
    bard = make_character(table.player, skills="Musician (Lute) 4\nMusician (Drum) 1")
    piper = make_character(table.other, "Pia", skills="Musician (Pipes) 2")
    anything = call(table, bard, piper, what="skill:musician")
    assert answer(table.dm, anything, bard, 9, 9).outcome.title == "Musician (Lute)"
    assert answer(table.dm, anything, piper, 9, 9).outcome.title == "Musician (Pipes)"
    lute = call(table, bard, piper, what="skill:musician:lute")
    assert "Pia cannot try Musician" in lute.roll_requests.get(character=piper).reason


def test_a_vice_is_called_from_those_who_have_it_and_does_what_it_does(table, lira):
    idler = make_character(table.other, "Oren", traits="Lazy")
    page = new(table, what="trait:lazy:get_to_work")
    assert page.values["characters"] == [str(idler.pk)]
    assert "difficulty" not in page.values
    page.send(characters=[lira.pk, idler.pk])

    answer(table.other, Call.objects.get(), idler, 1, 20)
    assert "A lazy day" in visit(table.other, url("sheet", idler)).text
    assert "Lira has nothing that calls for this roll." in index(table, table.dm).text


def test_a_blank_difficulty_is_the_rolls_own_and_the_dm_can_ask_for_half(table, lira):
    new(table, what="stat:luck").send(use="Half")
    assert totals(answer(table.player, Call.objects.get(), lira, 10, 10)) == [[16, 21]]


def test_a_blind_call_shows_a_player_neither_odds_nor_result(table, lira, oren, physical_dice):
    called = call(table, lira, oren, difficulty=77, audience=Audience.DM)
    asked = pop_up(table, table.player)
    told = tap(table, table.player, called, lira)
    seen = index(table, table.player)

    assert "faces" not in asked.html
    assert "Rolled blind" in told.text
    for page in (asked, told, seen):
        assert not any(word in page.text for word in ("77", "%", "Failed", "Fumble", "Oren"))
        assert "failure" not in page.html
    assert Roll.objects.get().outcome.headline in index(table, table.dm).text


def test_a_private_call_does_not_exist_for_anyone_else(table, lira, oren):
    called = call(table, lira, audience=Audience.CHOSEN)
    assert visit(table.other, called.get_absolute_url()).status == 404
    assert "Nothing waits" in index(table, table.other).text
    assert tap(table, table.other, called, lira).status == 404


def test_an_npc_in_a_public_call_rolls_at_once_and_leaves_no_trace(table, lira, oren, harl):
    called = call(table, lira, oren, harl, dice=FixedDice(20, 1))
    assert (Roll.objects.get().character, Roll.objects.get().audience) == (harl, "dm")
    services.answer_rest(table.dm, uuid4(), call=called, dice=FixedDice(20, 1, 20, 1))
    assert "Harl" not in index(table, table.player).html
    assert "2 of 2 succeeded" in index(table, table.player).text
    assert "3 of 3 succeeded" in index(table, table.dm).text


def test_an_archived_campaign_asks_nothing_and_takes_no_answer(table, lira):
    called = call(table, lira)
    Campaign.objects.update(archived=True)
    assert pop_up(table, table.player).text == ""
    with pytest.raises(Refusal, match="archived"):
        answer(table.player, called, lira)


def test_the_pop_up_is_sent_again_only_when_it_differs(table, lira):
    client, htmx = client_for(table.player), {"HX-Request": "true"}
    address = campaign_url("calls:slot", table, seen="")
    assert client.get(address, headers=htmx).status_code == 204
    call(table, lira)
    sent = client.get(address, headers=htmx)
    address += sent.context["version"]
    assert client.get(address, headers=htmx).status_code == 204
    call(table, lira)
    assert client.get(address, headers=htmx).status_code == 200


def test_the_form_previews_everyones_odds(table, lira, oren):
    data = form(what="skill:climbing", difficulty="8", characters=[lira.pk, oren.pk])
    headers = {"HX-Request": "true", "HX-Target": "chances"}
    address = campaign_url("calls:new_odds", table)
    html = client_for(table.dm).post(address, data, headers=headers).content.decode()
    assert "47.5%" in html
    assert "65%" in html
    assert not Call.objects.exists()


def test_queries_do_not_grow_with_calls(table, lira, oren):
    def counts():
        answer(table.other, call(table, lira, oren), oren, 10, 10)
        addresses = [campaign_url(name, table) for name in ("calls:index", "calls:slot")]
        addresses.append(url("sheet", lira))
        return [queries(who, each) for who in (table.dm, table.player) for each in addresses]

    assert counts() == counts() == counts()


def test_a_call_that_still_waits_stays_on_the_first_page(table, lira, oren):
    call(table, lira, note="Long ago")
    for _ in range(13):
        services.cancel(table.dm, uuid4(), call=call(table, oren))
    text = index(table, table.dm).text
    assert text.index("Long ago") < text.index("Called off")


def test_the_board_shows_each_ones_latest_attempt(table, lira, oren):
    called = call(table, lira, oren)
    roll = answer(table.player, called, lira, 2, 9)
    for faces in ((2, 9), (20, 1)):
        roll = retry(table.player, uuid4(), failed=roll, dice=FixedDice(*faces)).rolls.get()
    assert "Lira 20 Made by 7 28 to 21 · attempt 3" in index(table, table.dm).text
