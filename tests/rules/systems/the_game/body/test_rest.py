from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from tests.rules.systems.the_game.body.support import GAME, Person, comatose, house


def battered(game=GAME, **stats):
    """With 1 of 40 Stamina."""
    person = Person(game, dexterity=20, psyche=20, **stats)
    person.do("damage", amount=39)
    return person


def test_a_bonus_of_3_rests_for_d6_plus_1_each_whole_hour():
    ada = battered(fitness=16)
    note = ada.do("rest", 6, 1, hours=2, minutes=59)
    assert note.detail == "Healed 7 + 2 at d6+1 an hour, to 10 of 40 Stamina."


def test_a_bonus_of_3_sleeps_for_d10_plus_3_and_six_whole_hours():
    ada = battered(fitness=16)
    assert "optimum of 6 hours 30 minutes" in ada.operation("sleep").intro
    ada.do("sleep", *[1] * 6, hours=12)
    assert ada.points[0] == 1 + 6 * 4


def test_a_bonus_of_3_heals_two_critical_hit_points_each_whole_week():
    ada = Person(fitness=16)
    ada.do("damage", amount=5, kind="critical")
    ada.do("bed")
    assert [(seen.day, seen.is_peril) for seen in ada.preview(30)] == [(21, False)]
    healing = [(ada.live(count), ada.points[1])[1] for count in (6, 1, 13, 1)]
    assert healing == [11, 13, 15, 16]
    assert ada.state == Person(fitness=16).state


def test_a_typed_bonus_adds_to_each_hour_and_each_week():
    ada = Person()
    ada.do("damage", amount=9, kind="critical")
    ada.do("rest", 1, 1, hours=2, bonus=2)
    assert ada.points == (17, 1)
    ada.do("bed", bonus=2)
    ada.live(7)
    assert ada.points == (20, 4)


@pytest.mark.parametrize(
    "break_it",
    [
        lambda ada: ada.do("damage", amount=1),
        lambda ada: ada.do("get-up"),
        lambda ada: ada.roll("body:activity", 1),
    ],
)
def test_a_broken_week_heals_nothing(break_it):
    ada = Person()
    ada.do("damage", amount=5, kind="critical")
    ada.do("bed")
    ada.live(6)
    break_it(ada)
    ada.do("bed")
    ada.live(6)
    assert ada.points[1] == 5


def test_without_complete_rest_only_stamina_heals_and_the_dm_is_told():
    ada = Person()
    ada.do("damage", amount=5, kind="critical")
    assert "not resting" in ada.preview(30)[0].text
    ada.live(30)
    assert ada.points == (20, 5)


def test_a_negative_bonus_counts_as_none_and_sleep_is_never_under_two_hours():
    assert (
        "heals d10 Stamina, up to the optimum of 8 hours"
        in Person(fitness=4).operation("sleep").intro
    )
    mighty = Person(fitness=20, skills={"Physical Training": 9})
    assert "optimum of 2 hours" in mighty.operation("sleep").intro


def test_the_optimum_holds_however_a_night_is_split():
    ada = battered()
    ada.do("sleep", *[1] * 5, hours=5)
    ada.do("sleep", 1, hours=1)
    ada.live(1, 1, 1)
    assert ada.points[0] == 1 + 8


def test_a_day_wakes_the_unconscious_with_a_d6_and_then_they_sleep():
    ada = Person()
    ada.do("damage", amount=20)
    diary = ada.live(1, 6, 10, 4)
    assert [text for _, text in diary.dice] == [
        "Unconscious. Healed 6 at d6 an hour, to 6 of 20 Stamina.",
        "Slept. Healed 10 + 4 at d10 an hour, to 20 of 20 Stamina.",
    ]


@pytest.mark.parametrize(
    ("hours", "minus"), [(7, 0), (8, -1), (14, -1), (15, -5), (21, -5), (22, -10)]
)
def test_each_degree_of_fatigue_replaces_the_last(hours, minus):
    ada = Person(fitness=7)
    ada.do("correct", awake=hours)
    assert ada.minus == minus


def test_past_twice_fitness_each_hour_takes_a_check_at_minus_5():
    ada = Person()
    assert ada.do("awake", hours=50).summary == "Stayed up for 20 hours"
    assert ada.check("body:stay-awake").odds().success == Fraction(5, 20)
    ada.roll("body:stay-awake", 5)
    assert ada.line("Awake").shown == "21 hours"
    ada.roll("body:stay-awake", 6)
    assert (ada.conditions, ada.minus) == (["Asleep"], -5)
    ada.do("sleep")
    assert (ada.conditions, ada.line("Awake").shown) == ([], "0 hours")


def test_past_three_times_fitness_each_ten_minutes_take_a_check_at_minus_10():
    ada = Person(fitness=14)
    ada.do("correct", awake=42)
    assert ada.check("body:stay-awake").rating.total == 2
    ada.roll("body:stay-awake", 2)
    assert ada.line("Awake").shown == "42 hours 10 minutes"
    assert ada.roll("body:stay-awake", 3).consequences == ("Collapses from exhaustion.",)


def test_half_the_sleep_takes_off_half_the_hours_awake():
    ada = Person()
    ada.do("awake", hours=18)
    ada.do("sleep", hours=4)
    assert (ada.line("Awake").shown, ada.minus) == ("9 hours", 0)


def test_each_failed_rest_check_makes_the_next_harder_and_three_widen_the_fumble():
    ada = Person()
    ada.roll("body:activity", 10)
    for face in (11, 10, 9):
        told = ada.roll("body:activity", face, level="hard").consequences
    assert told == (
        "Now has 3 Activity Penalties. Hard activity calls for the next check in 10 minutes.",
    )
    odds = ada.check("body:activity").odds()
    assert (odds.success, odds.fumble) == (Fraction(7, 20), Fraction(2, 20))
    ada.do("rest", hours=0, minutes=44)
    assert ada.minus == -1


def test_only_the_activity_penalty_is_marked_as_a_house_rule():
    ada = Person()
    ada.do("correct", awake=11, penalties=2, alcohol=1)
    marked = {part.label: part.house_rule for part in ada.check("body:drink").rating.parts[1:]}
    assert marked == {"Fatigued": False, "Activity Penalties": True, "Alcohol": False}


def test_each_failure_to_resist_alcohol_counts_against_the_next():
    ada = Person()
    for face in (11, 9, 10):
        ada.roll("body:drink", face)
    assert ada.check("body:drink").rating.total == 8
    ada.do("rest", hours=1)
    assert ada.minus == -1


def test_a_day_clears_fatigue_hard_work_and_drink():
    ada = Person(fitness=7)
    ada.do("correct", awake=30, penalties=4, alcohol=3)
    ada.live(1)
    assert ada.state == Person(fitness=7).state


def test_a_minus_follows_fitness_and_the_house_rules_at_once():
    ada = Person()
    ada.do("correct", awake=10, penalties=2)
    assert ada.minus == -2
    ada.roll("stat:fitness", 15, difficulty="difficult")
    assert (ada.minus, ada.line("Fatigued").shown) == (-3, "−1")
    ada.game = house(activity_penalty="3 * activity_penalties")
    assert ada.minus == -7


@pytest.mark.parametrize(("face", "conditions"), [(10, []), (11, ["Dead"])])
def test_a_treated_coma_gets_its_check_when_the_day_passes(face, conditions):
    ada = comatose()
    ada.do("restore")
    assert "unless they resist System Shock" in ada.preview(1)[0].text
    ada.live(1, face, *[10] * (not conditions))
    assert ada.conditions == conditions


def test_a_longer_coma_is_a_peril_only_for_an_advance_that_reaches_its_end():
    ada = comatose(house(coma_hours="d6 + d6 + d6 + d6 + 35"))
    assert ada.preview(2) == []
    assert [(seen.day, seen.is_peril) for seen in ada.preview(9)] == [(3, True)]
    ada.live(2)
    assert ada.conditions == ["Comatose"]
    ada.live(1)
    assert ada.conditions == ["Dead"]


def test_the_dead_attract_no_followers():
    ada = Person()
    renown = ada.game.sheet(ada.state).operation("renown")
    ada.state = renown.perform({"points": 3, "name": "the Bold"}, RandomDice(), by_dm=True).state
    assert ada.live(30).entries
    ada.do("damage", amount=11, kind="critical")
    assert not ada.live(30).entries


FORMULAS = st.sampled_from(["0", "0 - 50", "1000"])
RULES = st.fixed_dictionaries(
    dict.fromkeys(["coma_hours", "healing_fitness", "short_sleep", "activity_penalty"], FORMULAS)
)


@pytest.mark.slow
@given(st.just({}) | RULES, st.data())
def test_whatever_is_done_the_hit_points_agree_with_the_state(rules, data):
    ada, dice = Person(house(**rules)), RandomDice(1)
    for _ in range(12):
        panels = ada.game.sheet(ada.state).panels
        operations = [
            d for panel in panels for d in panel.all_operations if d.key.startswith("body-")
        ]
        if not (operation := data.draw(st.sampled_from([*operations, None]))):
            ada.live(data.draw(st.integers(1, 8)))
            continue
        numbers = {
            a.key: st.integers(max(a.low, -1), min(a.high, 25))
            for a in operation.inputs
            if a.kind == "number"
        }
        try:
            ada.state = operation.perform(
                data.draw(st.fixed_dictionaries(numbers)), dice, by_dm=True
            ).state
        except Refusal:
            continue
        (stamina, critical), held = ada.points, set(ada.conditions)
        assert 0 <= stamina <= 20
        assert (0 < critical <= 10) == held.isdisjoint({"Comatose", "Dead"})
        assert (stamina == 0 < critical) == ("Unconscious" in held)
