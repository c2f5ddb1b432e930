"""Sacred days, birthdays and Duty. The seasons start on days 2, 93, 184 and 275."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from tests.rules.support import SYSTEM
from tests.rules.systems.world_of_empire.downtime.support import (
    advance,
    days,
    house,
    live,
    number,
    press,
    reasons,
    told,
    who,
    wound,
)

LENIENT = house(stop_for_duty=False)


def test_only_the_five_sacred_days_have_omens():
    year = enumerate(days(365, first=1), start=1)
    assert [n for n, day in year if SYSTEM.downtime.day_rules(day)] == [1, 92, 183, 274, 365]


def test_nothing_heals_on_the_day_of_death_and_the_dm_is_asked_about_each_wound():
    lira = who(conditions={"cut": wound(1, 5), "burn": wound(1, 3, "Burn")})
    passed = advance([lira], first=364, count=10)
    left = [c.heals_in for c in passed.diaries[1].state.conditions.values()]
    assert (passed.days, left) == (2, [4, 2])
    assert "whether Lira’s wounds worsen: Burn and Cut" in reasons(passed)


def test_the_day_of_death_does_not_stop_the_unhurt():
    assert advance([who(conditions={"cut": wound(1, 1)})], first=364, count=10).days == 10


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ("", "Turned 40 ("),
        ("Ages Well 3", "Turned 40, with the body of 28 ("),
        ("Ages Poorly 1", "Turned 40, with the body of 44 ("),
    ],
)
def test_a_birthday_adds_a_year_and_gives_the_physical_age(traits, words):
    diary = live(who(traits=traits, birthday="Winter 13", details={"age": "39"}), count=365)
    [birthday] = diary.entries
    assert (birthday.day, diary.state.details["age"]) == (number(105), "40")
    assert birthday.text.startswith(words)


@pytest.mark.parametrize(
    ("age", "older"), [("about 19 winters", "about 20 winters"), ("ancient", "ancient")]
)
def test_the_words_of_an_age_are_kept(age, older):
    diary = live(who(birthday="Winter 12", details={"age": age}))
    assert (diary.state.details["age"], len(diary.entries)) == (older, 1)


def test_those_born_on_the_day_of_eternity_are_told_of_its_gift():
    assert "no missile" in told(live(who(birthday="Day of Eternity"), first=92))[0]
    assert told(live(who(birthday="Winter 12"), first=92)) == []


def owed(state):
    return len(state.conditions)


@pytest.mark.parametrize(("level", "services"), [(1, 1), (2, 2), (3, 0)])
def test_a_duty_calls_for_its_services_when_a_season_starts(level, services):
    lira = who(traits=f"Duty {level}")
    assert (owed(live(lira, first=92).state), owed(live(lira, first=93).state)) == (0, services)


def test_a_season_that_passes_with_a_service_undone_stops_the_days():
    lira = who(traits="Duty 2 (the Guild)")
    passed = advance([lira], first=93, count=200)
    assert passed.days == 184 - 92
    assert "Lira let the season pass owing 2 services to the Guild" in reasons(passed)
    assert advance([lira], first=93, count=200, system=LENIENT).days == 200


def test_a_service_that_was_done_stops_nothing():
    lira = who(traits="Duty")
    served = live(lira, first=93).state.but(conditions={})
    assert advance([replace(lira, state=served)], first=94, count=100).stops == []


def buy_offs(diary):
    return [h.day for h in diary.entries if h.text.startswith("Bought off")]


def test_an_offering_buys_off_one_service_a_year_counted_from_day_1():
    lira = who(traits="Duty", dollars=100, habits={"offering": 30})
    diary = live(lira, first=275, count=365, system=LENIENT)
    assert (buy_offs(diary), diary.accounts) == ([number(275), number(367)], {"Duty": -6000})


def test_an_offering_that_cannot_be_paid_buys_nothing():
    diary = live(who(traits="Duty", dollars=29, habits={"offering": 30}), first=93)
    assert (owed(diary.state), diary.accounts) == (1, {})


def test_at_level_2_an_offering_takes_half_willpower_against_10_each_season_until_it_is_made():
    lira = who(traits="Duty 2", dollars=100, habits={"offering": 30})
    assert owed(live(lira, 15, 10, first=93).state) == 1
    diary = live(lira, 14, 10, 15, 10, first=93, count=200, system=LENIENT)
    assert buy_offs(diary) == [number(184)]


@pytest.mark.parametrize(
    ("level", "button", "faces"), [(1, "trait:duty:offer", ()), (2, "trait:duty:buy_off", (15, 10))]
)
def test_the_sheets_button_buys_off_one_service_a_year(level, button, faces):
    lira = who(traits=f"Duty {level}")
    state = press(live(lira, first=184).state, button, *faces)
    assert owed(state) == level - 1
    summer = live(replace(lira, state=state), first=275, count=91, system=LENIENT).state
    with pytest.raises(Refusal, match="already this year"):
        press(summer, button, *faces)
    new_year = live(replace(lira, state=summer), first=366).state
    assert owed(press(new_year, button, *faces)) == level - 1


def test_a_total_duty_cannot_be_bought_off():
    lira = who(traits="Duty 3", dollars=100, habits={"offering": 30})
    assert live(lira, first=93).state == lira.state


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"traits": "Duty 3"}, "Total Duty may call"),
        ({"traits": "Blessed"}, "The temple"),
        ({"traits": "Hunted"}, "the enemy may strike"),
        ({"skills": "Honan Archer 1"}, "The Honan Masters"),
    ],
)
def test_those_who_may_be_called_on_are_reminded_each_season(sheet, words):
    diary = live(who(**sheet), first=1, count=365)
    assert [h.day for h in diary.entries] == [number(n) for n in (2, 93, 184, 275)]
    assert words in told(diary)[0]


def test_a_blessing_with_an_exotic_background_brings_no_duty():
    assert told(live(who(traits="Blessed, Exotic Background"), first=93)) == []
