import pytest

from rules.checks.rolls import Actor
from rules.errors import Refusal
from rules.systems import get_system
from rules.systems.percentile.membership import Guild
from tests.rules.systems.percentile.downtime.support import (
    alone,
    check,
    days,
    do,
    lines,
    live,
    party_member,
    person,
    roll,
    told,
)
from tests.rules.systems.percentile.support import GAME, ruled


def member(money=0, rank="", level=34, **terms):
    state = person(f"Hunting {level}", money)
    state = do(state, "join-guild", name="The Lodge", skill=" hunting", **terms)
    return do(state, "guild-standing:thelodge", by_dm=True, rank=rank) if rank else state


def lodge(state):
    return Guild.find(state, "thelodge")


@pytest.mark.parametrize(
    ("level", "outside", "inside"),
    [(24, "Novice", "Apprentice"), (34, "Skilled", "Journeyman"), (50, "Expert", "Journeyman")],
)
def test_a_guilds_skill_goes_by_the_guilds_labels_until_the_member_leaves(level, outside, inside):
    joined = member(level=level)
    left = do(joined, "guild-leave:thelodge")
    assert [GAME.sheet(state).skills[0].rank for state in (joined, left)] == [inside, outside]
    assert left == person(f"Hunting {level}")


def test_the_standing_can_lag_behind_the_skill():
    line = lines(member(level=80), "guilds")["The Lodge"]
    assert (line.shown, line.note) == ("Apprentice", "Hunting 80%: Master by skill")
    assert lines(member(level=80, rank="guildmaster"), "guilds")["The Lodge"].note == "Hunting 80%"


@pytest.mark.parametrize(
    ("answers", "field"),
    [
        ({"name": "the  LODGE"}, "name"),
        ({"name": "?!"}, "name"),
        ({"skill": "Huntng"}, "skill"),
        ({"skill": "Ride"}, "skill"),
        ({"flat": "lots"}, "flat"),
        ({"flat": "−2"}, "flat"),
        ({"share": 101}, "share"),
    ],
)
def test_a_bad_answer_is_refused_at_its_field(answers, field):
    with pytest.raises(Refusal) as refused:
        do(member(), "join-guild", **{"name": "Other", "skill": "Climb"} | answers)
    assert refused.value.field == field


def test_flat_dues_fall_every_thirty_days():
    diary = alone(member(20_00, flat="2.50 gold"), 89)
    assert [day for day, _ in told(diary)] == [30, 60]
    assert (diary.state.money, diary.accounts) == (15_00, {"The Lodge: dues": -5_00})
    assert lines(diary.state, "guilds")["Dues to The Lodge"].day == 90


def test_a_share_is_of_the_last_months_profit_alone():
    state = do(member(share=10), "guild-profit:thelodge", amount="40")
    diary = alone(state, 60, habits={"profit_thelodge": 2})
    # 40 declared and 30 days at 2 make 100. The second month has only the 60.
    assert diary.accounts == {"The Lodge: profit": 120_00, "The Lodge: dues": -16_00}
    assert diary.state.money == 144_00


def test_there_is_no_trade_on_the_road_and_a_loss_is_no_refund():
    state = do(member(9_00, share=10), "guild-profit:thelodge", amount="-5")
    diary = alone(state, 30, habits={"profit_thelodge": 2}, place="road")
    assert (diary.state.money, lodge(diary.state).profit, told(diary)) == (4_00, 0, [])


def test_the_third_missed_payment_stops_the_days_once():
    result = live([party_member(1, member(7_00, flat="5"))], 365)
    state = result.diaries[1].state
    assert (result.days, state.money, lodge(state).arrears) == (120, 2_00, 15_00)
    assert "No. 1 owes 15 gold to The Lodge" in result.stops[0].reason
    assert lines(state, "guilds")["Arrears to The Lodge"].alarming
    [business] = (p for p in GAME.party_panels([Actor("Ana", state)]) if p.key == "guilds")
    assert business.lines[0].label == "Ana owes The Lodge"
    assert live([party_member(1, state)], 100, first=121).days == 100


def test_the_dm_can_change_the_month_the_patience_and_the_stop():
    game = ruled(dues_days=10, dues_patience=1, stop_for_arrears=False)
    state = do(person(), "join-guild", game=game, name="The Lodge", skill="Hunting", flat="1")
    diary = alone(state, 35, game=game)
    assert lodge(diary.state).missed == 3
    assert (10, "The Lodge: treated as an outsider, for 1 gold owed") in told(diary)


def test_withheld_dues_are_arrears_and_only_paying_all_clears_the_record():
    state = alone(member(12_00, flat="5"), 90, habits={"dues_thelodge": False}).state
    for amount, reason in [("13", "purse holds"), ("16", "at most"), ("0", "more than 0")]:
        with pytest.raises(Refusal, match=reason):
            do(state, "guild-pay:thelodge", amount=amount)
    part = do(state, "guild-pay:thelodge")
    assert (part.money, lodge(part).arrears, lodge(part).missed) == (0, 3_00, 3)
    whole = do(part.but(money=10_00), "guild-pay:thelodge")
    assert (whole.money, lodge(whole).arrears, lodge(whole).missed) == (7_00, 0, 0)


def test_only_the_dm_lets_a_debtor_leave():
    state = alone(member(flat="5"), 30).state
    with pytest.raises(Refusal, match="First pay the 5 gold"):
        do(state, "guild-leave:thelodge")
    assert not do(state, "guild-leave:thelodge", by_dm=True).memos


def test_dues_are_foreseen():
    party = [party_member(1, member(flat="5"))]
    assert GAME.downtime.preview(party, days(29)) == []
    assert [seen.day for seen in GAME.downtime.preview(party, days(45))] == [30]


def test_a_journeyman_becomes_a_master_when_the_dm_accepts_a_masterwork():
    with pytest.raises(Refusal, match="Only a journeyman"):
        check(member(), "masterwork:thelodge")
    state = member(rank="journeyman")
    assert roll(state, "masterwork:thelodge", 35)[1] == state
    _, made = roll(state, "masterwork:thelodge", 4, work="A white stag")
    assert lines(made, "guilds")["Masterwork: A white stag"].note.startswith("Made by 30.")
    with pytest.raises(Refusal, match="yet to judge A white stag"):
        check(made, "masterwork:thelodge")
    assert GAME.sheet(made).operation("guild-judge:thelodge").dm_only
    rejected = do(made, "guild-judge:thelodge", by_dm=True, verdict="rejected")
    assert lodge(rejected).rank == "journeyman"
    assert check(rejected, "masterwork:thelodge").rating.total == 34
    assert lodge(do(made, "guild-judge:thelodge", by_dm=True, verdict="accepted")).rank == "master"


def test_wildspace_inherits_guilds():
    assert alone(member(5_00, flat="5"), 30, game=get_system("wildspace")).state.money == 0
