"""Lira's Stealth is 12 at level 3. Oren's Attentiveness is 8 at level 1, so she leads by 2: +4."""

from itertools import product
from uuid import uuid4

import pytest

from characters.conditions.services import wound
from characters.models import Character, Roll
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.calls import access, contests, services
from table.calls.prompts import prompt
from table.rolls.services import retry, roll
from tests.characters.pages import visit
from tests.factories import make_character
from tests.table.calls.support import (
    STEALTH,
    answer,
    challenge,
    challenge_again,
    index,
    pop_up,
    tap,
    totals,
)

PERSUASION = Attempt(what="skill:persuasion", opposed=True)


@pytest.fixture
def ysolde(table):
    """Attentiveness 14 at level 4, which Lira does not lead."""
    return make_character(table.other, "Ysolde", skills="Attentiveness 4")


def withdraw(member, call):
    services.cancel(member, uuid4(), call=call)


def test_a_contest_is_pending_until_the_defender_rolls(table, lira, oren):
    contest = challenge(table.player, lira, [oren], 9, 7)
    assert not Roll.objects.exists()
    assert "against Oren Waiting" in index(table, table.player).text
    assert "Lira tries Stealth Attentiveness for Oren" in pop_up(table, table.other).text
    assert tap(table, table.player, contest, oren).status == 403

    roll = answer(table.other, contest, oren, 11, 13)
    assert totals(roll) == [[21, 17], [19, 27]]
    assert (roll.character, roll.opponent, roll.outcome.headline) == (lira, oren, "Won by 8")


def test_the_defender_is_told_the_result_from_their_own_side(table, lira, oren, physical_dice):
    # Made by 10 and 2 levels ahead, the difficulty is 24: a 1 cannot beat it.
    told = tap(table, table.other, challenge(table.player, lira, [oren], 20, 1), oren, faces="1")
    assert "Oren Attentiveness Not resisted" in told.text
    roll = Roll.objects.get()
    assert (totals(roll)[0], totals(roll)[1][0], roll.has_physical_dice) == ([32, 11], 9, True)


def test_the_defenders_odds_are_those_of_every_way_that_they_could_have_been_asked(
    table, lira, oren
):
    pairs = list(product(range(1, 21), repeat=2))
    margins = [12 + mine - 10 - referees for mine, referees in pairs]
    resisted = [
        8 + theirs > 10 + 4 + 10 * (margin >= 10) + referees
        for margin in margins
        if margin > 0
        for theirs, referees in pairs
    ]
    roll_request = challenge(table.player, lira, [oren], 9, 7).roll_requests.get()
    assert prompt(table.other, roll_request).chance * len(resisted) == sum(resisted)


def test_a_failed_first_stage_asks_nobody(table, lira, oren):
    contest = challenge(table.player, lira, [oren], 2, 7, audience="chosen")
    assert Roll.objects.get().outcome.headline == "Failed by 3"
    assert pop_up(table, table.other).text == ""
    assert visit(table.other, contest.get_absolute_url()).status == 404
    assert "Nobody has noticed yet." in index(table, table.player).text


def test_the_challengers_sheet_counts_as_it_was_and_the_defenders_as_it_is(table, lira, oren):
    contest = challenge(table.player, lira, [oren], 6, 7)
    for character in (lira, oren):
        wound(table.dm, uuid4(), character=character, name="Arrow", minus=3, days=5)
    assert totals(answer(table.other, contest, oren, 11, 13)) == [[18, 17], [16, 27]]


def test_one_against_many_rolls_once_and_each_answers(table, lira, oren, ysolde):
    contest = challenge(table.player, lira, [oren, ysolde], 9, 7)
    assert totals(answer(table.other, contest, ysolde, 11, 13)) == [[21, 17], [25, 23]]
    assert [roll_request.character for roll_request in access.waiting_for(table.other)] == [oren]
    assert totals(answer(table.dm, contest, oren, 11, 13)) == [[21, 17], [19, 27]]
    assert "Succeeded against 1 of 2" in index(table, table.player).text


def test_a_retry_is_at_ten_more_against_everyone_and_is_made_once(table, lira, oren, ysolde):
    challenge(table.player, lira, [oren, ysolde], 2, 7)
    failed = Roll.objects.get(opponent=oren)
    second = challenge_again(table.player, failed, 15, 3)
    with pytest.raises(Refusal, match="already been tried again"):
        challenge_again(table.player, failed)

    assert totals(answer(table.other, second, oren, 11, 13)) == [[27, 23], [19, 37]]
    assert answer(table.other, second, ysolde, 11, 13).retry_of.opponent == ysolde
    assert Roll.objects.get(pk=failed.pk).is_retried


def test_an_appeal_waits_for_willpower_and_its_retry_troubles_nobody_else(
    table, lira, oren, ysolde
):
    contest = challenge(table.player, lira, [oren, ysolde], 10, 3, 4, attempt=PERSUASION)
    assert "Willpower for Oren" in pop_up(table, table.other).text
    failed = answer(table.other, contest, oren, 15)
    answer(table.other, contest, ysolde, 15)
    assert totals(failed) == [[21, 27]]  # Untrained, her rating is 6 − 2.

    assert challenge_again(table.player, failed, 10, 3, 4).roll_requests.get().character == oren


def test_the_defender_has_switches_of_their_own(table, lira):
    sleeper = make_character(table.other, "Oren", skills="Attentiveness 1", traits="Heavy Sleeper")
    contest = challenge(table.player, lira, [sleeper], 9, 7)
    [switch] = [name for name in pop_up(table, table.other).html.split('"') if name[:6] == "their_"]
    tap(table, table.other, contest, sleeper, **{switch: "on", "difficulty": "0"})
    first, second = Roll.objects.get().outcome.stages
    assert (first.throws[1].bonus.total, second.throws[0].bonus.total) == (10, 7)


def test_a_challenger_may_withdraw_only_while_they_know_nothing_of_their_dice(
    table, lira, oren, ysolde, physical_dice
):
    unseen = challenge(table.player, lira, [oren], 3, 1, 1, attempt=PERSUASION)
    assert "Withdraw" in index(table, table.player).text
    withdraw(table.player, unseen)
    assert pop_up(table, table.other).text == ""

    typed = challenge(table.player, lira, [oren], attempt=PERSUASION, typed=(1, 1, 1))
    half_answered = challenge(table.player, lira, [oren, ysolde], 9, 7)
    answer(table.other, half_answered, oren, 11, 13)
    assert "Withdraw" not in index(table, table.player).text
    for contest in (typed, half_answered):
        with pytest.raises(Refusal, match="You have seen your dice"):
            withdraw(table.player, contest)
        withdraw(table.dm, contest)
    assert not access.waiting_for(table.dm)


def test_a_blind_challenger_cannot_tell_a_failed_first_stage_from_a_pending_one(table, lira, oren):
    both = [challenge(table.player, lira, [oren], die, 7, audience="dm") for die in (2, 9)]
    failed, pending = (visit(table.player, each.get_absolute_url()).text for each in both)
    assert failed == pending
    assert "Lira" not in pop_up(table, table.other).text


@pytest.mark.parametrize("audience", ["dm", "chosen", "everyone"])
def test_an_npc_challenges_the_party_and_its_numbers_reach_nobody(
    table, lira, oren, harl, audience
):
    attempt = STEALTH.but(answers={"difficulty": 61, "modifier": 60})
    contest = challenge(
        table.dm, harl, [lira, oren], 9, 18, attempt=attempt, audience=audience, note="The purse"
    )
    before = [pop_up(table, table.other), index(table, table.other)]
    assert "The DM calls for a roll Attentiveness for Oren" in before[0].text
    assert ("#megaphone" in before[0].html, "#shield" in before[0].html) == (True, False)
    for page in before:
        assert not any(word in page.html for word in ("Harl", "Stealth", "purse"))

    after = [tap(table, table.other, contest, oren), index(table, table.other)]
    # Its rating is 76 and its total 85, against 61 and 79; Oren's difficulty is 69.
    for page in (*before, *after):
        assert not {"76", "85", "61", "79", "69", "Lira", "Harl"} & set(page.text.split())
        assert "%" not in page.text
    assert ("Not resisted" in after[0].text) == (audience != "dm")


def test_the_dm_answers_for_an_npc_and_for_a_character_that_nobody_plays(table, lira, oren, harl):
    Character.objects.filter(pk=oren.pk).update(owner=None)
    Character.objects.filter(pk=harl.pk).update(is_shown=True)
    challenge(table.player, lira, [oren, harl], 9, 7)
    asked = pop_up(table, table.dm).text
    assert "Attentiveness for Oren" in asked
    assert "Attentiveness for Harl" in asked
    assert "Harl" not in index(table, table.other).text


def test_nobody_waits_for_themselves(table, lira, oren, harl):
    waits = {
        (str(member), str(character)): contests.must_wait(member, character)
        for member in (table.dm, table.player)
        for character in (lira, oren, harl)
    }
    assert [pair for pair, waiting in waits.items() if not waiting] == [
        ("dm", "Harl"),
        ("player", "Lira"),
    ]
    contest = challenge(table.dm, lira, [harl, oren], 9, 7, 11, 13, audience="dm")
    assert Roll.objects.get().opponent == harl
    assert contest.roll_requests.get(character=oren).is_waiting


def test_a_private_challenger_gives_the_defender_no_odds(table, lira, oren, private_sheets):
    challenge(table.player, lira, [oren], 9, 7)
    assert "%" not in pop_up(table, table.other).text


def test_nobody_challenges_themselves(table, lira):
    with pytest.raises(Refusal, match="someone else"):
        challenge(table.player, lira, [lira])


def test_a_pending_retry_gives_way_to_one_that_the_dm_made_meanwhile(table, lira, oren):
    unasked = {"character": lira, "attempt": STEALTH, "opponent": oren}
    failed = roll(table.dm, uuid4(), **unasked, dice=FixedDice(2, 7)).rolls.get()
    pending = challenge_again(table.player, failed, 15, 3)
    retry(table.dm, uuid4(), failed=failed)

    assert "tried again meanwhile" in tap(table, table.other, pending, oren).text
    assert (Roll.objects.count(), access.waiting_for(table.dm).count()) == (2, 0)
