"""Addiction, Hard Drinker and Packrat. A roll-off takes the character's die, then the referee's."""

from dataclasses import replace

import pytest

from tests.rules.systems.world_of_empire.downtime.support import (
    advance,
    house,
    lesson,
    live,
    minuses,
    press,
    reasons,
    rolls,
    told,
    who,
)

MADE, FAILED = (20, 1), (1, 20)


def addict(*lessons, level=1, doses="take", **more):
    return who(*lessons, traits=f"Addiction {level}", habits={"doses": doses}, **more)


def later(someone, *faces, **when):
    return replace(someone, state=live(someone, *faces, **when).state)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_of_addiction_is_a_daily_dose_at_10_dollars_and_minus_1(level):
    diary = live(addict(level=level, dollars=100), count=3)
    assert (diary.accounts, sum(minuses(diary).values())) == ({"Doses": -3000 * level}, level)


def test_each_missed_dose_is_2_more_of_withdrawal():
    assert minuses(live(addict(), count=2)) == {"Withdrawal": 4}
    assert minuses(live(addict(level=3, dollars=15))) == {"Withdrawal": 4, "1 dose": 1}


def test_a_full_days_doses_end_the_withdrawal():
    sick = later(addict(), count=2)
    assert minuses(live(replace(sick, state=sick.state.but(money=1000)))) == {"1 dose": 1}


def test_quitting_takes_half_willpower_against_8_and_the_withdrawal():
    """The first miss is against 10 and the second against 12."""
    lira = addict(doses="quit", dollars=100)
    assert minuses(live(lira, 15, 10, 17, 10, count=2)) == {"Withdrawal": 4}
    relapsed = live(lira, 15, 10, 16, 10, count=2)
    assert (minuses(relapsed), relapsed.accounts) == ({"1 dose": 1}, {"Doses": -1000})


def test_there_is_no_craving_roll_when_no_dose_can_be_had():
    diary = live(addict(doses="none", dollars=100))
    assert (rolls(diary), diary.accounts, minuses(diary)) == ([], {}, {"Withdrawal": 2})


def test_withdrawal_incapacitates_at_pain_level_and_is_over_at_one_and_a_half_times_that():
    """Days 3 to 5 are at −6, −8 and −10, and day 6 sheds Fortitude's 6."""
    lira = addict(lesson("Singing"), doses="none")
    passed = advance([lira], 2, 2, 11, 10, 13, 10, 15, 10, 2, count=30)
    diary = passed.diaries[1]
    assert (passed.days, diary.earned) == (6, {"Singing": 3})
    assert told(diary).count("Spent the day incapacitated") == 3
    assert minuses(diary) == {"Clean": 0, "Withdrawal": 4}
    assert "Lira is over the worst" in reasons(passed)
    assert diary.state.stats == lira.state.stats


def clean():
    return later(addict(), *MADE * 3, count=6)


def test_someone_clean_needs_no_doses_until_a_relapse():
    lira = replace(clean(), state=clean().state.but(money=5000))
    diary = live(lira, count=3)
    assert (minuses(diary), diary.accounts) == ({"Clean": 0}, {})
    relapsed = press(diary.state, "trait:addiction:relapse", *FAILED)
    assert live(replace(lira, state=relapsed)).accounts == {"Doses": -1000}


def test_withdrawal_wears_off_after_the_addiction_is_taken_off_the_sheet():
    worst = later(addict(), *MADE * 3, count=5)
    cured = replace(worst, state=worst.state.but(traits={}))
    assert minuses(live(cured)) == {"Withdrawal": 4}
    assert minuses(live(cured, count=2)) == {}


def test_a_failed_fortitude_roll_off_stops_the_days_before_its_loss_is_for_good():
    lira = addict()
    passed = advance([lira], 10, 10, count=30)
    state = passed.diaries[1].state
    assert (passed.days, state.stats) == (3, lira.state.stats)
    assert "end the Wasting condition" in reasons(passed)

    def next_day(state):
        return live(replace(lira, state=state.but(money=1000))).state.stats

    lost = {"constitution": 11, "strength": 11, "dexterity": 11}
    assert next_day(state) == lira.state.stats | lost
    assert next_day(state.put("conditions", "wasting", None)) == lira.state.stats


def test_two_addictions_are_kept_apart():
    traits = "Addiction 1 (Alcohol), Addiction 1 (Dream sugar)"
    diary = live(who(traits=traits, dollars=100, habits={"doses_alcohol": "none"}), count=2)
    assert minuses(diary) == {"Withdrawal (Alcohol)": 4, "1 dose (Dream sugar)": 1}


@pytest.mark.parametrize(("level", "made_on"), [(1, 10), (2, 15), (3, 20)])
def test_a_hard_drinker_stays_in_on_half_willpower_against_5_10_or_15(level, made_on):
    lira = who(traits=f"Hard Drinker {level}", dollars=100)
    assert live(lira, made_on, 10).accounts == {}
    assert live(lira, made_on - 1, 10).accounts == {"Drink": -1000}


def test_a_tie_succeeds_only_by_a_house_rule():
    lira = who(traits="Hard Drinker", dollars=100)
    assert live(lira, 9, 10, system=house(ties_succeed=True)).accounts == {}


@pytest.mark.parametrize(
    ("traits", "face", "minus"), [("", 15, 9), ("", 3, 2), (", Holds Drink Well 2", 15, 7)]
)
def test_the_hangover_is_d20_less_fortitude_and_at_least_2_for_one_day(traits, face, minus):
    lira = later(who(traits=f"Hard Drinker{traits}", dollars=100, habits={"drink": "drink"}))
    assert minuses(live(lira, face, place="road")) == {"Hangover": minus}
    assert minuses(live(lira, face, place="road", count=2)) == {}


def test_a_hangover_weighs_on_the_next_nights_roll_off():
    diary = live(who(traits="Hard Drinker", dollars=100), *FAILED, 10, 13, 10, count=2)
    assert rolls(diary)[-1] == "Hard Drinker: 13 +2 against 10 +5, failed by 0"


def test_a_penniless_drinker_cadges_only_on_a_failure_by_10():
    lira = who(traits="Hard Drinker")
    assert told(live(lira, 1, 11)) == []
    diary = live(lira, 1, 12)
    assert (told(diary)[-1], diary.state.money) == ("Borrowed money or cadged drinks", 0)


def test_a_packrat_who_fails_comes_home_with_junk_of_d4_quarters():
    diary = live(who(traits="Packrat 2"), 14, 10, 1, 4, 15, 10, 14, 10, 1, 4, count=3)
    [junk] = diary.state.items.values()
    assert (junk.name, junk.quantity) == ("Bric-a-brac (¼ space, 1 pound)", 2)


def test_the_road_has_no_shops_and_no_taverns():
    lira = who(traits="Packrat, Hard Drinker", dollars=100)
    assert live(lira, place="road", count=5).state == lira.state


def test_a_day_rolls_lazy_then_packrat_then_learning_then_drink():
    lira = who(lesson("Singing"), traits="Hard Drinker, Packrat, Lazy")
    order = [text.partition(":")[0] for text in rolls(live(lira, *MADE * 2, 2, *MADE))]
    assert order == ["Lazy", "Packrat", "Singing", "Hard Drinker"]
