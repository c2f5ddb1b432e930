"""Healing, conditions, travel, hunting and money."""

from dataclasses import replace

import pytest

from rules.character.state import Condition
from tests.rules.support import SYSTEM, what
from tests.rules.systems.world_of_empire.downtime.support import (
    MISS,
    WINTER_12,
    advance,
    bram,
    house,
    lesson,
    live,
    minuses,
    number,
    press,
    reasons,
    rolls,
    told,
    who,
    wound,
)


@pytest.mark.parametrize(
    ("traits", "needed"), [("", 10), ("Quick Healer 3", 7), ("Slow Healer 2", 12)]
)
def test_a_wound_of_ten_days_heals_10_percent_sooner_or_later_a_level(traits, needed):
    cut = SYSTEM.conditions.wound(who(traits=traits).state, "Cut", 2, 10)
    lira = who(traits=traits, conditions={"cut": cut})
    assert minuses(live(lira, count=needed - 1)) == {"Cut": 2}
    diary = live(lira, count=needed)
    assert (minuses(diary), told(diary)) == ({}, ["Cut healed"])


@pytest.mark.parametrize(("traits", "trained"), [("", 1), ("Pain Resistant", 3)])
def test_wounds_at_pain_level_stop_training_and_wages_until_one_heals(traits, trained):
    wounds = {"cut": wound(4, 2), "burn": wound(2, 9, "Burn")}
    lira = who(lesson("Painting"), traits=traits, conditions=wounds, habits={"wage_town": 1})
    diary = live(lira, *[2] * trained, count=3)
    assert (diary.earned, diary.accounts) == ({"Painting": trained}, {"Wages": 100 * trained})


def test_a_code_broken_at_willpower_13_is_minus_4_for_130_days():
    lira = who(traits="Code of Honor", stats={"willpower": 13})
    state = press(lira.state, "trait:code_of_honor:break_code", 20, 1, today=WINTER_12 - 1)
    broken = replace(lira, state=state)
    assert minuses(live(broken, count=129)) == {"Broken Code of Honor": 4}
    diary = live(broken, count=130)
    assert (minuses(diary), told(diary)) == ({}, ["Broken Code of Honor ended"])


def test_heat_pain_is_gone_after_15_days_less_fortitude():
    lira = who(traits="Heat Susceptible 3")
    state = press(lira.state, "trait:heat_susceptible:heat_pain", 3, today=WINTER_12 - 1)
    assert minuses(live(replace(lira, state=state), count=8)) == {"Pain from the heat": 2}
    assert minuses(live(replace(lira, state=state), count=9)) == {}


def test_a_condition_without_an_end_stays():
    lira = who(conditions={"imposed:1": Condition(name="Grief")})
    assert live(lira, count=100).state == lira.state


def cast(discipline, *faces, **answers):
    """A Honan with a rating of 26, the day after a casting."""
    honan = who(skills=f"Focus 10, {discipline}")
    state = honan.state.but(points=3)
    state = press(state, what(discipline), *faces, today=WINTER_12 - 1, **answers)
    assert state.conditions
    return replace(honan, state=state)


def test_a_night_clears_what_lasts_rounds_or_takes_hours_of_work_and_says_nothing():
    diary = live(cast("Cleave", 20, 1))
    assert (minuses(diary), told(diary)) == ({}, [])


def test_a_discipline_of_more_than_24_hours_carries_into_the_next_day():
    assert not live(cast("Perceive", 13, 1)).state.conditions
    assert live(cast("Perceive", 14, 1)).state.conditions
    assert not live(cast("Perceive", 14, 1), count=2).state.conditions


def test_what_was_sensitized_for_good_stays_so():
    honan = cast("Sensitize", 20, 1, form="For good (3 skill points)", object="Dagger")
    assert live(honan, count=10).state == honan.state


def miles(*party, **when):
    return advance(party, **{"place": "road"} | when).miles


def test_movement_12_and_marathon_3_cover_15_miles_a_day_on_the_road():
    lira = who(skills="Marathon 3")
    assert (miles(lira, count=10), miles(lira, place="town")) == (150, 0)


def test_the_party_keeps_to_its_slowest_and_to_half_that_when_it_carries_someone():
    assert miles(who(skills="Marathon 3"), bram(traits="Long Stride 1")) == 13
    assert miles(who(), bram(conditions={"cut": wound(6, 2)}), count=3) == 6 + 6 + 12
    assert miles(who(conditions={"cut": wound(6, 2)})) == 0


def test_an_npc_slows_the_party_only_if_it_has_lessons_on_the_road():
    hurt = {"is_npc": True, "conditions": {"cut": wound(6, 9)}}
    assert (miles(who(), bram(**hurt)), miles(who(), bram(lesson("Singing"), **hurt))) == (12, 6)


def hunter(*lessons):
    """With a rating of 10, hunting for 6 hours."""
    return who(*lessons, skills="Hunting 2", habits={"hunt_town": 6, "hunt_road": 6})


def test_six_hours_of_hunting_made_by_3_is_3_encounters_and_6_hours_less_to_train():
    assert rolls(live(hunter(lesson("Singing", 8)), 14, 5, MISS)) == [
        "Hunting: 14 +10 against 5 +16, made by 3, 3 encounters",
        "Singing: 17 for 7 or less, no point",
    ]


def test_a_hunt_gets_no_more_than_the_free_hours():
    assert rolls(live(hunter(), 14, 5, place="road")) == [
        "Hunting: 14 +10 against 5 +20, failed by 1, 0 encounters"
    ]


def test_a_natural_1_in_a_hunt_fumbles_unless_a_d10_shows_half_the_level():
    assert (told(live(hunter(), 1, 1, 1)), told(live(hunter(), 1, 1, 2))) == (
        [],
        ["Fumbled a hunt"],
    )


def test_nobody_hunts_on_the_day_of_the_world_and_the_hours_go_to_lessons():
    diary = live(hunter(lesson("Singing", 8)), 13, first=183)
    assert told(diary)[0] == "Did not hunt on the Day of the World"
    assert diary.earned == {"Singing": 1}


def test_wages_and_upkeep_are_those_of_the_place():
    lira = who(dollars=50, habits={"wage_town": 5, "upkeep_town": 2, "upkeep_road": 1})
    town = live(lira, count=10)
    assert (town.accounts, town.state.money) == ({"Wages": 5000, "Upkeep": -2000}, 8000)
    assert live(lira, count=10, place="road").accounts == {"Upkeep": -1000}


@pytest.mark.parametrize(("martial", "kept"), [(True, 800), (False, 1000)])
def test_a_honan_pays_a_fifth_of_martial_wages(martial, kept):
    honan = who(skills="Honan Fighting Style 1", habits={"wage_town": 10, "tithe": martial})
    assert live(honan).state.money == kept


def test_running_out_of_money_for_upkeep_stops_the_days_once():
    lira, system = who(dollars=5), house(upkeep_town=2)
    passed = advance([lira], count=10, system=system)
    [diary] = passed.diaries.values()
    assert (passed.days, diary.state.money, diary.entries[0].day) == (3, 0, number(106))
    assert "Lira can no longer pay for upkeep" in reasons(passed)
    broke = replace(lira, state=diary.state)
    assert advance([broke], count=10, system=system).days == 10
    assert minuses(live(replace(broke, state=broke.state.but(money=200)), system=system)) == {}
