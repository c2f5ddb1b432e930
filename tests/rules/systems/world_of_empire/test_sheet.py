"""Stats, ratings and the price of attributes."""

import pytest

from rules.character.effects import amount_at
from tests.rules.support import BOOK, SYSTEM, character, line, rating, stat

ROLLED = {
    "strength": 3,
    "constitution": 6,
    "dexterity": 19,
    "agility": 10,
    "intelligence": 14,
    "willpower": 8,
    "intuition": 17,
    "charisma": 20,
    "luck": 2,
}


def points(traits, name, **stats):
    lines = SYSTEM.sheet(character(traits=traits, **stats)).traits
    return next(found.points.total for found in lines if found.trait.name == name)


def test_every_derived_stat_follows_from_the_rolled_ones():
    expected = (
        "Acumen 6, Charm 9, Coordination 3, Eloquence 8, Fortitude 3, Fortune 4, Initiative 6, "
        "Insight 7, Learning 5, Manipulation 5, Might 2, Precision 8, Presence 7, Reasoning 5, "
        "Speed 7, Attack 3, Defense 19, Melee Initiative 6, Missile Initiative 6, Pain Level 3, "
        "Exhaustion 6, Morale 4, Tactical Movement 6, Running 12, Sprinting 18, Daily Travel 6"
    )
    groups = SYSTEM.sheet(character(**ROLLED)).stat_groups
    derived = [found for group in groups.values() for found in group if found.stat.formula]
    assert ", ".join(f"{found.stat.name} {found.value.total}" for found in derived) == expected


def test_a_rating_opens_into_its_parts():
    traits = "Very Good Voice, Gifted at Skill 3 (Singing)"
    bard = character("Singing 5", traits, charisma=18, willpower=11)
    assert {part.label: part.amount for part in line(bard, "Singing").rating.parts} == {
        "Presence": 7,
        "Level 5 × 2": 10,
        "Very Good Voice": 2,
        "Gifted at Skill 3 (Singing)": 3,
    }
    [presence] = SYSTEM.sheet(bard).stats["presence"].value.parts
    assert presence.label == "(Charisma + Willpower) ÷ 4"
    assert presence.note == "(18 + 11) ÷ 4, rounded down"


@pytest.mark.parametrize(
    ("rank", "levels"),
    [
        ("Rudimentary", [0]),
        ("Beginner", [1, 3]),
        ("Competent", [4, 6]),
        ("Expert", [7, 9]),
        ("Master", [10, 25]),
    ],
)
def test_levels_have_ranks(rank, levels):
    assert {line(character(f"Cook {level}"), "Cook").rank for level in levels} == {rank}


@pytest.mark.parametrize(
    ("traits", "skill", "change"),
    [
        ("Extremely Alert", "Attentiveness", 3),
        ("Very Good Balance", "Acrobat", 4),
        ("Very Good Balance", "Combat Position", 0),
        ("Very Good Voice", "Persuasion", 2),
        ("Very Good Voice", "Sex Appeal", 0),
        ("Extremely Good Voice", "Sex Appeal", 1),
        ("Very Lousy Voice", "Sex Appeal", -2),
        ("Likeable", "Persuasion", 1),
        ("Likeable", "Courtly Graces", 0),
        ("Very Quick Thinker", "Strike from Surprise", 2),
        ("Much Better Statistic (DEX)", "Juggling", 2),
        ("Gifted at Skill 2 (Musician (Lute))", "Musician (Lute)", 2),
        ("Gifted at Skill 2 (Musician (Lute))", "Musician (Harp)", 0),
        ("Gifted at Everything", "Cook", 3),
        ("Gifted at Everything", "Archery", 0),
        ("Gifted at Everything", "Bolt", 0),
    ],
)
def test_an_attribute_that_always_applies_is_in_the_rating(traits, skill, change):
    skills = f"{skill} 0"
    assert rating(character(skills, traits), skill) - rating(character(skills), skill) == change


def test_gifted_at_everything_says_what_it_leaves_out():
    gift = BOOK.traits["gifted_at_everything"]
    for text in (gift.summary, gift.ruling.reason):
        assert "weapon skills" in text.lower()
        assert "disciplines" in text


@pytest.mark.parametrize(
    ("skills", "traits", "name", "total"),
    [
        ("Marathon 3", "", "Daily Travel", 15),
        ("Sprint 7", "", "Sprinting", (12 + 7) * 3),
        ("Sprint 7", "", "Running", 24),
        ("", "Very Long Stride, Fast Runner", "Sprinting", 14 * 3 + 6),
        ("Combat Position 4", "", "Defense", 6 + 12 + 2),
        ("Combat Position 5", "", "Melee Initiative", 6 + 2),
        ("Attentiveness 4", "Quick Thinker", "Missile Initiative", 6 + 1 + 4),
        ("Strength Training 4", "", "STR", 16),
        ("Strength Training 4", "", "Might", 7),
        ("Endurance 3", "", "Exhaustion", 15),
        ("", "Worse Statistic 5 (WP)", "Fortitude", 4),
        ("", "Fat 2", "Agility", 10),
        ("", "Extremely Pain Resistant", "Pain Level", 8),
    ],
)
def test_skills_and_attributes_move_stats_and_what_is_figured_from_them(
    skills, traits, name, total
):
    assert stat(character(skills, traits), name) == total


def test_a_skill_can_raise_anothers_rating():
    assert rating(character("Lying 1, Non-verbal Communication 8"), "Lying") == 6 + 2 + 2
    assert rating(character("Focus 4, Bolt"), "Bolt") == 6 + 8


def test_a_bonus_that_needs_a_situation_is_a_switch_and_not_in_the_total():
    alert = line(character("Attentiveness 0, Traps 5"), "Attentiveness")
    assert alert.rating.total == 6
    assert [(on.situation.key, on.amount) for on in alert.switches] == [("using_trap_search", 2)]


def test_a_modifier_is_shown_only_once_something_moves_it():
    assert "Other modifiers" not in SYSTEM.sheet(character()).stat_groups
    [shown] = SYSTEM.sheet(character(traits="Very Hardy")).stat_groups["Other modifiers"]
    assert (shown.stat.name, shown.value.total) == ("Damage Resistance", 2)


def test_an_amount_listed_by_level_is_nothing_at_level_0():
    assert [amount_at((1, 2, 5), level) for level in range(5)] == [0, 1, 2, 5, 5]


def test_willpower_19_makes_altruistic_worth_0_0_and_4():
    values = [points(f"Altruistic {level}", "Altruistic", willpower=19) for level in (1, 2, 3)]
    assert values == [0, 0, 4]


@pytest.mark.parametrize(("willpower", "value"), [(4, 5), (11, 5), (12, 5), (13, 4), (20, 1)])
def test_the_discount_is_1_for_every_2_above_11(willpower, value):
    assert points("Lazy", "Lazy", willpower=willpower) == value
    assert points("Phobia", "Phobia", willpower=willpower) == 4


def test_the_discount_counts_better_statistic_but_not_training():
    assert points("Lazy, Much Better Statistic (WP)", "Lazy", willpower=11) == 3
    assert points("Lazy", "Lazy", skills="Willpower Training 4", willpower=11) == 5


def test_overconfident_doubles_before_the_discount():
    traits = "Overconfident, Very Truthful, Lazy"
    assert points(traits, "Truthful", willpower=15) == 9 * 2 - 2
    assert points(traits, "Lazy", willpower=15) == 5 - 2


@pytest.mark.parametrize(
    ("rolled", "level", "cost"), [(18, 1, 4), (19, 1, 8), (20, 1, 12), (14, 3, 12), (18, 3, 60)]
)
def test_better_statistic_is_dearer_past_the_dices_maximum(rolled, level, cost):
    assert points(f"Better Statistic {level} (STR)", "Better Statistic", strength=rolled) == cost


@pytest.mark.parametrize(
    ("traits", "name", "cost"),
    [
        ("Very Afraid (Rats)", "Phobia", 10),
        ("Very Afraid (Rats, chosen)", "Phobia", 8),
        ("Outlawed 3 (Without a brand)", "Outlawed", 6),
        ("Windfall 3", "Windfall", 21),
        ("Choose Birthplace (Durshi)", "Choose Birthplace", 0),
    ],
)
def test_a_price_follows_the_level_and_the_variant(traits, name, cost):
    assert points(traits, name) == cost


@pytest.mark.parametrize(
    ("traits", "fault"),
    [
        ("Alert, Inattentive", "exclude each other"),
        ("Gifted at Everything, Gifted at Skill (Cook)", "exclude each other"),
        ("Better Statistic (STR), Worse Statistic (STR)", "exclude each other"),
        ("Famous (Songs), Famous (Duels)", "only once"),
        ("Gifted at Skill (Archery)", "Nobody is Gifted"),
        ("Gifted at Skill (Durshi)", "Nobody is Gifted"),
        ("Better Statistic (Charm)", "primary stat"),
    ],
)
def test_attributes_that_break_a_rule_are_a_fault(traits, fault):
    [found] = SYSTEM.faults(character(traits=traits))
    assert fault in found.text


def test_one_stat_can_be_better_and_another_worse():
    traits = "Better Statistic (STR), Better Statistic (DEX), Worse Statistic (IQ)"
    assert SYSTEM.faults(character(traits=traits)) == []
