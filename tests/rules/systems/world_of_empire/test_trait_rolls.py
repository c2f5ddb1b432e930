"""The roll-offs that enforce attributes. Half Willpower and Fortitude are 6 unless given."""

import pytest

from rules.character.conditions import ALL_ROLLS, effects_on
from rules.character.state import Condition
from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from tests.rules.support import BOOK, SYSTEM, character, roll, stat, unopposed

TODAY = 1000


def check(state, what, **answers):
    attempt = Attempt(what=f"trait:{what}", answers=answers)
    return SYSTEM.check(Actor("Garth", state, TODAY), attempt, None)


def after(state, what, *faces, **answers):
    outcome = roll(check(state, what, **answers), *faces)
    return outcome.difference.applied_to(state), " ".join(outcome.consequences)


def buttons(state):
    return {
        button.what.removeprefix("trait:"): button.label
        for source, found in SYSTEM.sheet(state).buttons.items()
        for button in found
        if source.startswith("trait:")
    }


def difficulty(state, what, **answers):
    return check(state, what, **answers).roll(RandomDice(1)).stages[0].throws[1].bonus.total


@pytest.mark.parametrize("trait", [trait for trait in BOOK.traits.values() if trait.checks])
def test_every_check_in_the_catalogue_is_a_button_that_rolls(trait):
    offered = set()
    for level in range(1, trait.max_level + 1):
        state = character("Tinker 1", f"{trait.name} {level}")
        for what in buttons(state):
            offered.add(what.rpartition(":")[2])
            for seed in range(12):
                check(state, what).roll(RandomDice(seed)).difference.applied_to(state)
    assert offered >= {rule.key for rule in trait.checks}


@pytest.mark.parametrize(
    ("traits", "what", "expected"),
    [
        ("Curious", "curious:curiosity", 5),
        ("Extremely Greedy", "greedy:greed", 15),
        ("Very Gullible", "gullible:refuse_advice", 5),
        ("Extremely Good Direction Sense", "good_direction_sense:find_way", 0),
        ("Overconfident, Very Truthful", "truthful:lie", 20),
        ("Overconfident, Extremely Nice", "nice:help", 40),
        ("Overconfident, Altruistic", "altruistic:help", 10),
        ("Overconfident, Curious", "curious:curiosity", 5),
    ],
)
def test_the_button_and_the_roll_have_the_printed_difficulty(traits, what, expected):
    state = character(traits=traits)
    assert difficulty(state, what) == expected
    assert buttons(state)[what].endswith(f" vs {expected}")


@pytest.mark.parametrize(("willpower", "half"), [(11, 5), (12, 6), (13, 6), (19, 9)])
def test_half_willpower_rounds_down(willpower, half):
    state = character(traits="Curious", willpower=willpower)
    assert check(state, "curious:curiosity").rating.total == half


def test_a_vice_has_no_natural_1_and_no_second_try():
    curious = check(character(traits="Curious"), "curious:curiosity")
    assert roll(curious, 1, 1).result == "success"
    assert roll(curious, 1, 20).retry == ""


def test_a_vice_asks_only_about_what_bears_on_every_roll():
    state = character(traits="Curious, Easily Seduced, Heat Susceptible")
    offer = SYSTEM.offer(Actor("Garth", state), "trait:curious:curiosity", opposed=False)
    assert [question.key for question in offer.inputs] == ["modifier", "when_in_heat"]


@pytest.mark.parametrize(
    ("trait", "what", "faces", "told"),
    [
        ("Bad Temper", "bad_temper:temper", (1, 11), "lash out"),
        ("Bad Temper", "bad_temper:temper", (1, 12), "must attack"),
        ("Truthful", "truthful:lie", (9, 1), "may mislead"),
        ("Truthful", "truthful:lie", (10, 1), "lie outright"),
        ("Hard Drinker", "hard_drinker:stop_drinking", (1, 12), "borrow"),
    ],
)
def test_a_margin_of_10_has_its_own_consequence(trait, what, faces, told):
    assert told in after(character(traits=trait), what, *faces)[1]


def test_a_code_broken_at_willpower_13_is_minus_4_for_130_days():
    knight = character("Climbing 2", "Code of Honor", willpower=13)
    assert after(knight, "code_of_honor:break_code", 8, 1)[0] == knight
    fallen, told = after(knight, "code_of_honor:break_code", 9, 1)
    assert "130 days" in told
    assert fallen.conditions["code_broken"].ends == TODAY + 130
    assert unopposed(fallen, "Climbing").rating.total == 10 - 4


def test_a_second_breach_adds_no_penalty_and_the_later_end_stands():
    fallen, _ = after(character(traits="Code of Honor"), "code_of_honor:break_code", 20, 1)
    weaker = fallen.put("stats", "willpower", 10)
    again, _ = after(weaker, "code_of_honor:break_code", 20, 1)
    assert again.conditions["code_broken"].ends == TODAY + 120
    assert unopposed(again, "willpower").rating.total == 10 - 4


def test_lazy_failed_by_12_loses_12_hours_and_2_chores():
    idle, told = after(character(traits="Lazy"), "lazy:get_to_work", 1, 14)
    assert "12 hours of training and 2 daily chores" in told
    assert (stat(idle, "Extra Free Hours"), idle.conditions["lazy_day"].ends) == (-12, TODAY + 1)
    assert "chore" not in after(character(traits="Lazy"), "lazy:get_to_work", 1, 12)[1]


def test_the_generous_overpay_by_their_margin_and_give_a_tenth():
    giver = character(traits="Generous").but(money=255_00)
    assert "7% extra: $53.50" in after(giver, "generous:overpay", 1, 9, price=50)[1]
    assert "$25.50" in after(giver, "generous:good_cause", 1, 9)[1]


def test_a_packrat_comes_home_with_junk():
    state, _ = after(character(traits="Packrat"), "packrat:shopping", 1, 9, 3, 4)
    assert [item.name for item in state.items.values()] == ["Bric-a-brac (¾ space, 1 pound)"]


def test_a_use_for_junk_takes_the_better_of_scrounging_and_tinker_against_24():
    handy = character("Scrounging 1, Tinker 3", "Packrat")
    assert check(handy, "packrat:find_use").rating.total == 6 + 6
    assert difficulty(handy, "packrat:find_use") == 24
    with pytest.raises(Refusal, match="Scrounging or Tinker"):
        check(character(traits="Packrat"), "packrat:find_use")


def test_the_squeamish_faint_for_d10_minutes_when_they_fail_by_10():
    assert after(character(traits="Squeamish"), "squeamish:gore", 1, 11)[0].conditions == {}
    state, _ = after(character(traits="Squeamish"), "squeamish:gore", 1, 12, 7)
    assert state.conditions["fainted"].lasts == "7 minutes"


def hardened(state, what, times):
    for _ in range(times):
        state, _ = after(state, f"sheltered:{what}", 1, 20)
    return state


def test_each_side_of_sheltered_wears_down_by_its_own_failures():
    state = hardened(hardened(character(traits="Sheltered"), "help", 3), "refuse_advice", 1)
    state, _ = after(state, "sheltered:help", 20, 1)
    sides = ("gore", "help", "disbelieve", "refuse_advice")
    assert [difficulty(state, f"sheltered:{side}") for side in sides] == [10, 7, 9, 4]
    state, _ = after(state, "sheltered:gore", 1, 20, 5)
    assert (difficulty(state, "sheltered:gore"), list(state.conditions)) == (9, ["fainted"])


def test_sheltered_is_gone_at_0_or_stays_for_life_at_1():
    assert "sheltered:help" not in buttons(hardened(character(traits="Sheltered"), "help", 10))
    for_life = hardened(character(traits="Sheltered (permanent)"), "disbelieve", 12)
    assert difficulty(for_life, "sheltered:disbelieve") == 1
    assert difficulty(for_life, "sheltered:refuse_advice") == 1


@pytest.mark.parametrize(("level", "offered"), [(1, False), (2, True), (3, False)])
def test_only_the_second_level_of_duty_rolls_to_buy_off(level, offered):
    assert bool(buttons(character(traits=f"Duty {level}"))) == offered


def test_only_the_very_afraid_roll_not_to_freeze_and_with_all_their_willpower():
    assert buttons(character(traits="Afraid (Spiders)")) == {}
    state = character(traits="Very Afraid (Spiders)")
    assert check(state, "phobia:spiders:freeze", when_facing_phobia_spiders=True).rating.total == 12


def test_a_craving_is_against_8_plus_the_withdrawal():
    assert difficulty(character(traits="Addiction"), "addiction:craving", minuses=4) == 12


def test_a_craving_ignores_only_the_addictions_own_withdrawal():
    def withdrawal(size):
        return Condition(name="Withdrawal", effects=effects_on(ALL_ROLLS, -size))

    held = {"withdrawal": withdrawal(4), "given_by_the_dm": withdrawal(1)}
    addict = character(traits="Addiction").but(conditions=held)
    assert check(addict, "addiction:craving").rating.total == 6 - 1


def test_withdrawal_from_the_pain_level_on_wastes_the_body():
    addict = character(traits="Addiction")
    with pytest.raises(Refusal, match="Pain Level, 6"):
        check(addict, "addiction:withdrawal", minuses=4)
    assert after(addict, "addiction:withdrawal", 4, 1, minuses=8)[0] == addict
    wasted, _ = after(addict, "addiction:withdrawal", 3, 1, minuses=8)
    assert [stat(wasted, name) for name in ("CON", "STR", "DEX", "AG")] == [11, 11, 11, 12]


@pytest.mark.parametrize(("face", "size"), [(17, 17 - 6 - 2), (3, 2)])
def test_a_hangover_is_d20_less_fortitude_and_holds_drink_well_and_at_least_2(face, size):
    drinker = character(traits="Hard Drinker, Holds Drink Very Well")
    assert check(drinker, "hard_drinker:hold_drink").rating.total == 6 + 2
    state, _ = after(drinker, "hard_drinker:hangover", face)
    assert unopposed(state, "strength").rating.total == 12 - size


def test_pain_from_heat_adds_up_halves_out_of_it_and_lasts_15_less_fortitude_days():
    assert buttons(character(traits="Very Heat Susceptible")) == {}
    state = character(traits="Extremely Heat Susceptible")
    state, _ = after(state, "heat_susceptible:heat_pain", 1, 3, hours=2)
    state, _ = after(state, "heat_susceptible:heat_pain", 2)
    assert unopposed(state, "strength", when_in_heat=True).rating.total == 12 - 9 - 3
    assert unopposed(state, "strength").rating.total == 12 - 4
    assert state.conditions["heat_pain"].ends == TODAY + 9


def test_a_very_light_sleeper_is_awake_on_3_in_10():
    awake = check(character(traits="Very Light Sleeper"), "light_sleeper:awake")
    assert [roll(awake, face).headline for face in (3, 4)] == ["Awake", "Asleep"]
    assert awake.odds().success * 10 == 3
