"""World of Empire's attributes, against the figures that its rulebook prints."""

from collections import Counter, defaultdict

import pytest

from rules.systems import get_system

# The total for each level. A slash separates variants, and "?" is a price with no fixed figure.
PRINTED = {
    "positive": """
        Ages Well 4-8-12; Alert 3-5-9; Ambidextrous 10; Attractive 2-4-8; Berserk 8;
        Better Statistic 4-8-12; Blessed 20; Blooded 5; Cheerful 1-2-3; Choose Birthplace ?;
        Choose Sub-race 8/15; Cold Resistant 2-4-8; Comrade 8-15-20; Contacts 2-4-8; Deft 2-4-6;
        Die Hard 2-3-5; Disease Resistant 2-4-8; Don't Get Seasick 1; Drug Resistant 2-3-4;
        Exotic Background 9-16-25; Famous 4-8-12; Fast Runner 2-4-8; Fast Learner at Skill 6-8-10;
        Fatigue Resistant 12; Fearless 7; Gifted at Skill 1-2-3; Gifted at Everything 25;
        Good Balance 3-6-9; Good Death Curser 5-10-20; Good Direction Sense 1-2-3;
        Good Eyesight 3-6-10; Good Hearing 3-6-10; Good Jumper 2-4-8; Good Leader 2-4-8;
        Good Liar 2-4-6; Good Memory 4-8-12; Good Night Vision 3-6-10; Good Voice 3-6-9;
        Good Tutor 4-8-12; Good Time Sense 1-2-3; Hardy 3-8-15; Heat Resistant 2-4-8;
        High Alt. Resistant 2-4-8; Holds Drink Well 2-4-8; Industrious 4-8-12; Left handed 6;
        Light Sleeper 2-4-8; Likeable 2-4-6; Linguist 8; Long Stride 2-4-8; Lucky 4-8-12;
        Magickal Aptitude 10; Massive 4-8-12; Needs Little Sleep 5-12; Non-Human ?;
        Pain Resistant 4-8-15; Quick Healer 3-6-10; Quick Thinker 3-6-9; Random Attribute 2/1;
        Reroll 4; See Astral 10; Shock Resistant 2-4-8; Skill Points (positive) 1;
        Torture Resistant 2-4-6; Unusual Background 4; Well Organized 4-8-12; Windfall 7
    """,
    "negative": """
        Ages Poorly 5-10-15; Addiction 8-15-28; Altruistic 2-4-8; Bad Liar 2-4-8; Bad Limp 3-6-9;
        Bad Night Vision 3-6-10; Bad Temper 3-6-9; Blind in One Eye 8; Branded 4/2; Clumsy 3-6-9;
        Code of Honor 5-12-20; Color Blind 3; Curious 3-6-9; Cursed 5-10-20; Dead 25;
        Dependent NPC 6-12-20; Detailed Background 4; Dislikeable 2-6-10; Duty 4-8-12;
        Easily Seduced 2-4-6; Fat 1; Frail 3-8-15; French 400; Generous 3-8-15; Greedy 5-9-14;
        Gullible 4-9-15; Heavy Sleeper 2-4-8; Hard Drinker 3-6-9; Hard of Hearing 4-8-15;
        Heat Susceptible 3-6-10; Hunted 4-9-18; Inattentive 3-5-9; Infamous 4-9-14; Lazy 5-12-20;
        Lean 1; Lousy Voice 4-8-12; Miserly 3-7-11; Modest 2-4-6; Mute 12; Needs More Sleep 8;
        Negative Physical Characteristic 3/6; Nice 2-4-6; Outlawed 4-8-12/2-4-6;
        Overconfident 5-10-15; Packrat 5-9-15; Pain Susceptible 4-9-16; Phobia 4-10/3-8;
        Poor Balance 3-6-10; Poor Eyesight 3-6-10; Poor Memory 8-10-12; Poor Swimmer 1-2-3;
        Random Negative 9/5; Sheltered 6/12; Shock Susceptible 3-6-10; Skill Points (negative) 1;
        Slow Healer 5-10-20; Slow Learner 8-10-12; Slow Thinker 3-6-9; Slow Runner 2-4-8;
        Smart Ass 3-6-9; Squeamish 4-9-15; Susceptible to Cold 2-4-8; Susceptible to Disease 2-4-8;
        Truthful 4-9-15; Ugly 3-6-9; Unlucky 5-10-15; Vain 3-6-9; Worse Statistic 1
    """,
}

# The attributes that a Willpower roll-off enforces, and the difficulty at each level.
VICES = {
    **dict.fromkeys(["nice", "vain"], (10, 15, 20)),
    **dict.fromkeys(["altruistic", "bad_temper", "curious", "generous", "greedy"], (5, 10, 15)),
    **dict.fromkeys(["gullible", "hard_drinker", "lazy", "lecherous", "miserly"], (5, 10, 15)),
    **dict.fromkeys(["modest", "overconfident", "packrat", "smart_ass", "truthful"], (5, 10, 15)),
}


@pytest.fixture(scope="module")
def book():
    return get_system("world-of-empire").rulebook


def price(trait):
    forms = [variant.costs for variant in trait.variants] or [trait.costs]
    return "/".join("-".join(map(str, costs)) for costs in forms) or "?"


def tagged(book, tag):
    return {key for key, trait in book.traits.items() if tag in trait.tags}


def test_there_are_135_printed_attributes_and_lecherous(book):
    printed = [trait for key, trait in book.traits.items() if key != "lecherous"]
    assert Counter(trait.kind for trait in printed) == {"positive": 67, "negative": 68}
    assert book.traits["lecherous"].ruling.standing == "invented"


@pytest.mark.parametrize("kind", PRINTED)
def test_every_attribute_has_its_printed_price(book, kind):
    printed = dict(entry.strip().rsplit(" ", 1) for entry in PRINTED[kind].split(";"))
    assert printed == {
        trait.name: price(trait)
        for key, trait in book.traits.items()
        if trait.kind == kind and key != "lecherous"
    }


def test_an_attribute_with_variants_costs_what_its_first_one_does(book):
    for trait in book.traits.values():
        assert not trait.variants or trait.costs == trait.variants[0].costs, trait.key


def test_opposites_exclude_each_other(book):
    pairs = {(key, other) for key, trait in book.traits.items() for other in trait.excludes}
    assert ("alert", "inattentive") in pairs
    assert pairs == {(other, key) for key, other in pairs}


def test_only_skill_points_names_two_attributes(book):
    owners = defaultdict(set)
    for trait in book.traits.values():
        for name in (trait.name, *trait.aliases, *trait.level_names):
            owners[name.casefold()].add(trait.key)
    assert [name for name, keys in owners.items() if len(keys) > 1] == ["skill points"]


def test_whatever_is_listed_by_level_covers_every_level(book):
    for trait in book.traits.values():
        lists = [
            trait.level_names,
            *(variant.costs for variant in trait.variants),
            *(effect.amount for effect in trait.effects),
            *(check.difficulty for check in trait.checks),
        ]
        lengths = {len(each) for each in lists if isinstance(each, tuple) and each}
        assert lengths <= {trait.max_level}, trait.key


def test_every_effect_and_ban_points_at_something_that_exists(book):
    tags = {tag for skill in book.skills.values() for tag in skill.tags}
    for trait in book.traits.values():
        taken_for = trait.subject.kind if trait.subject else None
        stats = {*book.stats, *(["$"] if taken_for == "stat" else [])}
        skills = {*book.skills, *(["$"] if taken_for == "skill" else [])}
        known = {
            "stat": stats,
            "roll": {"*", *(key for key, stat in book.stats.items() if stat.rollable)},
            "skill": {"*", *skills},
            "tag": tags,
            "learn": skills | tags,
        }
        for rule in (*trait.effects, *trait.bans):
            assert rule.when is None or rule.when in book.situations, trait.key
            for kind, key in (target.split(":") for target in rule.targets):
                assert key in known[kind], trait.key


@pytest.mark.parametrize(("key", "difficulties"), VICES.items())
def test_a_vice_is_resisted_with_half_willpower(book, key, difficulties):
    check = book.traits[key].checks[0]
    assert (check.rating, check.difficulty) == ("willpower / 2", difficulties)


def test_a_code_of_honor_is_broken_with_full_willpower_against_20(book):
    (check,) = book.traits["code_of_honor"].checks
    assert (check.rating, check.difficulty) == ("willpower", 20)


def test_attributes_enforced_by_willpower_take_its_discount(book):
    assert tagged(book, "willpower_discount") == {*VICES, "code_of_honor", "sheltered"}


def test_overconfident_doubles_altruistic_nice_and_truthful(book):
    assert tagged(book, "overconfident_doubles") == {"altruistic", "nice", "truthful"}


def test_good_memory_helps_to_learn_every_skill_based_on_reasoning(book):
    targets = {target for effect in book.traits["good_memory"].effects for target in effect.targets}
    assert {target for target in targets if target.startswith("learn:")} == {
        f"learn:{key}" for key, skill in book.skills.items() if skill.rating_base == "reasoning"
    }
