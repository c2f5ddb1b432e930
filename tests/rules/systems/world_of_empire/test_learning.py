"""What skills cost in play."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.rulebook import SkillRef
from rules.errors import Refusal
from tests.rules.support import BOOK, SYSTEM, character, line, pay, standing

HONAN = character("Honan Fighting Style 1", "Exotic Background")


def prices(state, skill, steps):
    """Buy one step after another at the quoted price."""
    paid = []
    for _ in range(steps):
        step = line(state, skill).step
        state = pay(state, skill, step.due)
        assert standing(state, skill) == (step.level, 0)
        paid.append(step.due)
    return paid


def test_the_base_comes_first_and_then_difficulty_times_level():
    assert prices(character(), "Painting", 4) == [2, 3, 6, 9]


def test_one_payment_can_buy_several_levels_and_keeps_the_rest():
    assert standing(pay(character(), "Physicker", 12 + 4 + 8), "Physicker") == (2, 0)
    assert standing(pay(character(), "Physicker", 35), "Physicker") == (2, 11)


def test_part_of_a_base_cost_is_progress_but_not_yet_level_0():
    state = pay(character(), "Physicker", 11)
    physicker = line(state, "Physicker")
    assert (physicker.level, physicker.rank, physicker.step.due) == (None, "Untrained", 1)


def test_the_first_point_in_a_skill_with_no_base_gives_level_0_and_counts_towards_level_1():
    assert line(character(), "Stealth").level is None
    assert standing(pay(character(), "Stealth", 1), "Stealth") == (0, 1)
    assert prices(character(), "Stealth", 2) == [3, 6]


@pytest.mark.parametrize("points", [0, -3])
def test_a_payment_is_at_least_1_point(points):
    with pytest.raises(Refusal, match="at least 1"):
        pay(character("Stealth 1"), "Stealth", points)


def test_a_debt_is_paid_off_before_the_next_level():
    assert line(character("Stealth 1 -2"), "Stealth").step.due == 6 + 2


@pytest.mark.parametrize(
    ("skill", "race", "cap"),
    [
        ("Attentiveness", "", 4),
        ("Lip Reading", "", 4),
        ("Wearing Armor", "", 4),
        ("Strength Training", "", 10),
        ("Base Imperial", "", 3),
        ("High Imperial", "", 5),
        ("Jeopard", "Human", 3),
        ("Jeopard", "wild jeopard", 4),
    ],
)
def test_a_skill_stops_at_its_cap(skill, race, cap):
    assert not line(character(f"{skill} {cap - 1}", race=race), skill).step.obstacle
    with pytest.raises(Refusal, match=f"stops at level {cap}"):
        pay(character(f"{skill} {cap}", race=race), skill, 1)


def test_a_payment_past_the_cap_is_refused_with_what_would_fit():
    with pytest.raises(Refusal, match="only 11 more") as refusal:
        pay(character("Attentiveness 3 +5"), "Attentiveness", 12)
    assert refusal.value.field == "points"


@pytest.mark.parametrize("styles", ["Honan 1", "Honan 1, Honan Archer 1"])
def test_a_honan_can_take_attentiveness_to_7(styles):
    state = pay(character(f"{styles}, Attentiveness 4"), "Attentiveness", 4 * (5 + 6 + 7))
    assert line(state, "Attentiveness").step.obstacle == "Attentiveness stops at level 7."


def test_a_discipline_is_bought_once():
    state = pay(HONAN, "Bolt", 6)
    assert line(state, "Bolt").rank == "Known"
    for before, points in ((state, 1), (HONAN, 7)):
        with pytest.raises(Refusal, match="no levels"):
            pay(before, "Bolt", points)


@pytest.mark.parametrize(
    ("skill", "reason", "able"),
    [
        ("Thaumaturgy", "Magickal", character(traits="Magickal Aptitude, Unusual Background")),
        ("Read Emotions", "See Astral", character(traits="See Astral")),
        ("Hypnotism", "exotic", character(traits="Unusual Background")),
        ("Hypnotism", "exotic", character("Hypnotism 0")),
        ("Focus", "Honan", HONAN),
        ("Bolt", "Honan", HONAN),
        ("Aven", "Only an Aven", character(race="Aven")),
        ("Sottle", "outsiders", character(race="Human (Sottle)")),
    ],
)
def test_a_missing_prerequisite_is_named(skill, reason, able):
    with pytest.raises(Refusal, match=reason):
        pay(character(), skill, 1)
    assert standing(pay(able, skill, 1), skill)[1] == 1


def test_a_race_is_matched_by_whole_words():
    assert line(character(race="Human of Ravenmoor"), "Aven").step.obstacle


def test_a_skill_that_is_taken_for_something_cannot_be_bought_for_nothing():
    with pytest.raises(Refusal, match="Name the instrument"):
        SYSTEM.credit(character(), SkillRef(BOOK.skills["musician"]), 4)


def test_each_instrument_is_a_skill_at_full_price():
    assert prices(character("Musician (Lute) 3"), "Musician (Harp)", 2) == [4, 2]


def test_a_languages_base_is_paid_once_for_speech_and_writing():
    assert prices(character(), "Literacy (Giantish)", 2) == [8, 5]
    assert prices(character("Giantish 0"), "Literacy (Giantish)", 2) == [5, 10]
    assert prices(character("Literacy (Giantish) 1"), "Giantish", 2) == [4, 8]
    assert prices(character("Durshi 4"), "Literacy (Giantish)", 1) == [8]


def test_points_towards_a_base_that_another_skill_then_pays_are_not_lost():
    waiting = pay(character(), "Giantish", 7)
    assert standing(pay(waiting, "Literacy (Giantish)", 8), "Giantish") == (1, 3)
    granted = SYSTEM.with_skill(waiting, BOOK.find_skill("Literacy (Giantish)"), 0, 0)
    assert standing(granted, "Giantish") == (1, 3)


def test_a_second_scholar_has_half_the_base_and_three_cheap_levels():
    assert prices(character(), "Scholar (Herbs)", 5) == [12, 4, 8, 12, 16]
    assert prices(character("Scholar (Maps) 4"), "Scholar (Herbs)", 6) == [6, 1, 2, 3, 16, 20]


def test_a_second_scholar_does_not_make_the_first_cheaper():
    state = pay(character("Scholar (Maps) 1"), "Scholar (Herbs)", 7)
    assert prices(state, "Scholar (Maps)", 1) == [8]


def test_progress_that_would_pay_for_the_level_cannot_be_written_on_a_sheet():
    with pytest.raises(Refusal, match="at most 5"):
        character("Climbing 2 +6")


@pytest.mark.parametrize(
    ("skills", "fault"),
    [
        ("Attentiveness 5", "Attentiveness stops at level 4."),
        ("Attentiveness 4 +1", "Attentiveness stops at level 4."),
        ("Scholar 4", "From level 4, Scholar needs a specialty."),
        ("Focus 1", "Focus: Only a Honan can learn this."),
    ],
)
def test_a_sheet_that_breaks_a_rule_says_which(skills, fault):
    assert [found.text for found in SYSTEM.faults(character(skills))] == [fault]


def test_a_discount_is_a_fault_once_the_skill_that_earned_it_is_gone():
    state = character("Durshi 2, Literacy (Durshi) 1")
    assert SYSTEM.faults(state) == []
    [fault] = SYSTEM.faults(state.put("skills", "durshi", None))
    assert "came cheaper" in fault.text


ABLE = character(
    "Honan 1, Scholar (Maps) 1, Durshi 1, Giantish untrained +7",
    "Exotic Background, Magickal Aptitude, See Astral",
    race="Aven",
)
NAMES = [f"{skill.name} (Herbs)" if skill.subject else skill.name for skill in BOOK.skills.values()]
RELATED = ["Scholar (Herbs)", "Literacy (Durshi)", "Literacy (Giantish)", "Giantish"]


@given(
    st.sampled_from(NAMES) | st.sampled_from(RELATED),
    st.lists(st.integers(1, 15), min_size=2, max_size=8),
)
def test_paying_in_any_pieces_is_the_same_as_paying_at_once(skill, pieces):
    def after(*payments):
        try:
            return pay(ABLE, skill, *payments)
        except Refusal:
            return None

    assert after(*pieces) == after(sum(pieces))
