from fractions import Fraction
from itertools import product
from uuid import uuid4

import pytest

from campaign.models import Campaign
from characters.models import Roll
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import FixedDice
from table.calls import checks, groups
from table.calls.models import Call
from table.rolls.services import retry
from tests.characters.pages import campaign_url, visit
from tests.factories import make_character
from tests.table.calls.support import STEALTH, answer, index, pop_up, totals
from tests.table.rolls.support import post

D20 = range(1, 21)
LUCK = Attempt(what="stat:luck")


def together(member, *group, attempt=LUCK, **more):
    return groups.roll_together(member, uuid4(), group=group, attempt=attempt, **more).call


def chance(table, call):
    return checks.check_of(table.campaign, call.roll_requests.get(), {}).odds().success


def start(table, member, **query):
    return visit(member, campaign_url("calls:group", table, **query))


def test_a_group_under_a_leader_rolls_once_at_its_best_members_rating(table, lira, oren):
    board = start(table, table.player).send(what="skill:climbing", difficulty="15", helping="on")
    assert "Lira and Oren. Lira leads, and Oren has the best rating." in board.text
    assert "For the group Climbing, as a group for Oren" in pop_up(table, table.other).text

    call = Call.objects.get()
    wins = sum(mine > 1 and mine + 12 + 1 > theirs + 15 for mine, theirs in product(D20, D20))
    assert chance(table, call) == Fraction(wins, 400)
    failed = answer(table.other, call, oren, 5, 10)
    assert totals(failed) == [[18, 25]]
    again = retry(table.other, uuid4(), failed=failed, dice=FixedDice(5, 10)).rolls.get()
    assert (again.outcome.title, totals(again)) == ("Climbing, as a group", [[18, 30]])


def test_helpers_add_nothing_unless_they_are_allowed(table, lira, oren):
    call = together(table.dm, lira, oren, attempt=Attempt(what="skill:climbing"))
    assert totals(answer(table.dm, call, oren, 5, 10)) == [[17, 20]]


@pytest.mark.parametrize(
    ("first", "second", "keep"),
    [
        ("Lucky", "Lucky", max),
        ("Unlucky", "Unlucky", min),
        ("Lucky", "", None),
        ("", "Unlucky", None),
        ("Lucky", "Unlucky", None),
    ],
)
def test_group_luck_is_rolled_twice_only_if_all_share_their_fortune(table, first, second, keep):
    one = make_character(table.player, traits=first, stats={"luck": 17})
    other = make_character(table.other, "Oren", traits=second, stats={"luck": 10})
    wins = sum((keep(a, b) if keep else a) + 13 > c + 11 for a, b, c in product(D20, repeat=3))
    assert chance(table, together(table.dm, one, other)) == Fraction(wins, 8000)


def test_a_house_rule_says_whose_luck_is_rolled(table, lira):
    Campaign.objects.update(house_rules={"settings": {"group_luck": "worst"}})
    jinx = make_character(table.other, "Oren", stats={"luck": 4})
    roll = answer(table.player, together(table.player, lira, jinx), lira, 10, 10)
    assert (roll.outcome.title, totals(roll)) == ("Group Luck", [[14, 21]])


def test_a_group_sneaks_past_a_guard_as_one(table, lira, oren, harl):
    attempt, dice = STEALTH.but(answers={"helping": True}), FixedDice(9, 7, 11, 13)
    together(table.dm, oren, lira, attempt=attempt, opponents=[harl], dice=dice, audience="dm")
    roll = Roll.objects.get()
    assert (roll.character, roll.opponent, totals(roll)[0]) == (lira, harl, [22, 17])


def test_an_ambush_takes_its_rating_and_its_helpers_from_the_sheets(table, lira, oren):
    bandit = make_character(table.dm, "Bandit", skills="Ambush 4")
    band = [make_character(table.dm, f"Thug {n}") for n in (1, 2)]
    attempt = Attempt(what="skill:ambush", answers={"helping": True})
    dice = FixedDice(9, 7)
    call = together(table.dm, *band, bandit, attempt=attempt, opponents=[lira, oren], dice=dice)

    assert "Attentiveness for Oren" in pop_up(table, table.other).text
    assert totals(answer(table.other, call, oren, 1, 1))[0] == [9 + 14 + 2, 17]
    assert not {"Thug", "Bandit", "Ambush"} & set(index(table, table.other).text.split())


def test_an_npcs_luck_does_not_reach_a_player_through_the_average(table, lira, harl):
    together(table.dm, lira, harl, dice=FixedDice(10, 10))
    assert Roll.objects.get().audience == "dm"
    assert "Nothing waits" in index(table, table.player).text


def test_a_player_groups_only_sheets_that_they_can_read(table, lira, oren, harl, private_sheets):
    page = start(table, table.player)
    assert "Oren" not in page.text
    assert "Harl" not in page.text
    assert "valid choice" in page.send(what="stat:luck", characters=[oren.pk]).text
    assert "at least two" in page.send(what="stat:luck").errors["call_characters"]


@pytest.mark.parametrize(
    ("what", "why"),
    [("skill:persuasion", "alone"), ("skill:musician", "Nobody"), ("skill:ambush", "contest")],
)
def test_what_a_group_cannot_do_is_refused(table, lira, oren, what, why):
    with pytest.raises(Refusal, match=why):
        together(table.dm, lira, oren, attempt=Attempt(what=what))


def test_a_groups_contest_with_an_npc_is_the_dms_secret_unless_they_say(table, lira, oren, harl):
    start(table, table.dm).send(what="skill:stealth", opponents=[harl.pk])
    start(table, table.dm).send(what="skill:stealth", opponents=[harl.pk], audience="public")
    assert [roll.audience for roll in Roll.objects.order_by("pk")] == ["dm", "everyone"]


@pytest.mark.parametrize("opposed", [True, False])
def test_a_group_types_its_own_dice(table, lira, oren, harl, physical_dice, opposed):
    asked = {"what": "skill:stealth", "opponents": [harl.pk] * opposed}
    refused = start(table, table.dm).send(**asked, faces="17 2")
    assert "takes one d20" in refused.errors["call_faces"]
    assert "Roll one d20" in refused.text
    refused.send(faces="17")
    roll = Roll.objects.get()
    assert (roll.character, roll.physical, totals(roll)[0][0]) == (lira, True, 17 + 12)


def test_a_player_types_no_dice_for_a_blind_group(table, lira, oren, physical_dice):
    page = start(table, table.player).send(what="stat:luck", audience="blind", faces="17")
    assert "You would see your own dice" in page.errors["call_faces"]
    assert not Call.objects.exists()


def test_whoever_leads_a_private_group_sees_how_it_went(table, lira, oren):
    climb = Attempt(what="skill:climbing")
    roll = answer(
        table.other,
        together(table.player, lira, oren, attempt=climb, audience="chosen"),
        oren,
        15,
        10,
    )
    assert "Made by 7" in index(table, table.player).text
    assert visit(table.spectator, roll.get_absolute_url()).status == 404


def test_a_group_is_shown_its_best_difficulty(table, lira, oren, harl):
    """Lira's Stealth is 12, and she leads by 3 levels. Harl's untrained Attentiveness is 4."""

    def wins(difficulty):
        margins = [12 + mine - difficulty - theirs for mine, theirs in product(D20, D20)]
        marks = [difficulty + 4 + 10 * (margin >= 10) for margin in margins if margin > 0]
        return sum(4 + his <= mark + theirs for mark in marks for his, theirs in product(D20, D20))

    best = max(range(20), key=wins)
    address = campaign_url("calls:group_odds", table)
    asked = {"what": "skill:stealth", "leader": lira.pk, "characters": [oren.pk]}
    page = post(table.dm, address, **asked, opponents=[harl.pk])
    assert f"At best: {wins(best) / 1600:.1f}% , at {best}. Take {best}" in page.text
    assert "Take" not in post(table.dm, address, **asked).text
