from fractions import Fraction

import pytest

from rules.catalogue.package_contents import skill_keys
from rules.systems.world_of_empire.creation import admission, pages
from tests.rules.support import BOOK
from tests.rules.systems.world_of_empire.creation.support import applicant, bard, maker

IN, OUT = (20, 1), (1, 20)
SOLDIER = {"strength": 13, "constitution": 13, "agility": 13}


def items(made):
    return {item.name for item in made.state.items.values()}


def test_packages_name_only_what_the_catalogue_has():
    assert len(BOOK.packages) == 7
    for package in BOOK.packages.values():
        skills = {*skill_keys(BOOK, package), *package.goes_with, *package.must_reach}
        assert skills <= BOOK.skills.keys()
        assert {*package.backgrounds, *(i.trait for i in package.includes)} <= BOOK.traits.keys()


@pytest.mark.parametrize(
    ("key", "price", "one_by_one"),
    [
        ("bard", 40, (30, 46)),
        ("mercenary", 50, (51, 57)),
        ("swindler", 40, (30, 44)),
        ("marine", 50, (51, 51)),
    ],
)
def test_a_package_has_its_printed_price_and_a_list_price_to_compare(key, price, one_by_one):
    package = BOOK.packages[key]
    assert (package.price, pages.list_prices(maker().builder().build, package)) == (
        price,
        one_by_one,
    )


def test_a_package_says_all_that_is_lacking():
    assert maker(age=18, strength=13, agility=13).refusal("enrol:mercenary") == (
        "Mercenary Experience needs Constitution 13 (you have 12), age 19 (you are 18) "
        "and an Unusual Background or Exotic Background."
    )


def test_better_statistic_meets_a_requirement_and_training_does_not():
    made = maker(intuition=13, dexterity=13).take("unusual_background")
    assert "Charisma 13" in made.do("roll:personal_training_charisma", 5).refusal("enrol:bard")
    made = maker(intuition=13, dexterity=13).take("unusual_background")
    made.take("better_statistic", subject="Charisma").do("enrol:bard")
    assert "Charisma 13" in made.refusal("drop:better_statistic:charisma")


def test_a_bard_gets_nine_skills_and_a_kit_and_must_reach_level_four_in_two():
    made = bard().take("lazy").do("enrol:bard", for_musician="harp", act="juggling")
    assert (made.points, made.budget("Skills"), made.level("juggling")) == (180, 9, 1)
    assert items(made) == {"Harp", "Backpack", "Belt pouch", "Traveling clothes"}
    assert made.to_do[0] == "Traveling Bard needs Musician (Harp) 4 and Singing 4."
    assert made.do("qualify", 8, 6, 4, 8, 6, 4).points == 180 - 6 * 3


def test_a_bards_further_instruments_are_one_easier():
    made = bard().do("enrol:bard").do("learn:musician", 5, subject="Drum", level="1")
    assert made.points == 180 - 4 - 1


def test_a_package_can_be_dropped_until_a_die_is_rolled():
    made = bard().do("enrol:bard").do("leave:bard")
    assert (made.points, set(made.state.skills), items(made)) == (220, {"riverish"}, set())
    assert "stays" in made.do("enrol:bard").do("roll:singing", 1).refusal("leave:bard")


def test_a_background_opens_one_package_or_one_exotic_skill():
    made = bard(**SOLDIER).do("enrol:bard")
    assert "of its own" in made.refusal("enrol:marine")
    assert "No room" in made.refusal("roll:hypnotism")
    assert "Background" in made.refusal("drop:unusual_background")
    assert made.take("exotic_background").do("enrol:marine").points == 220 - 40 - 50
    assert "outnumber" in bard().do("roll:hypnotism", 2).refusal("enrol:bard")


def test_pay_is_rolled_once_and_fixes_the_package_and_the_stats():
    made = maker(**SOLDIER).take("unusual_background").do("enrol:mercenary", 30, 7, kit="2")
    assert (made.state.money, items(made), made.budget("Skills")) == (3700_00, set(), 12)
    assert "paid out" in made.refusal("leave:mercenary")
    made = maker(luck=15).take("unusual_background").do("enrol:marine", kit="1")
    assert made.state.money == (15 + 12) * 100_00
    assert "paid out" in made.refusal("swap:luck", other="charisma")


def test_the_militia_keep_the_weapons_that_they_trained_with():
    made = maker().take("unusual_background")
    made.do("enrol:militia", arms="weapon_and_shield", missile="sling")
    assert items(made) > {"Short sword", "Buckler", "Sling"}


def test_choices_are_counted_and_never_repeated():
    made = maker(intelligence=15, willpower=15).take("unusual_background")
    assert "exactly 2" in made.refusal("enrol:scholar", studies=["engineer"])
    twice = dict.fromkeys(("hard_literacy", "medium_literacy"), "literacy_durshi")
    assert "already" in made.refusal("enrol:scholar", **twice)
    assert "A text on Maps" in items(made.do("enrol:scholar", for_scholar="Maps"))


def test_the_least_honan_gets_in_34_percent_of_tries_and_71_in_three():
    package = BOOK.packages["honan"]
    chance = admission.chance(applicant().builder().build, package, package.admission)
    assert (chance, round(float(1 - (1 - chance) ** 3), 4)) == (Fraction(34, 100), 0.7125)


def test_honan_training_is_closed_to_anyone_who_has_not_been_let_in():
    made = applicant()
    assert "roll-off" in made.refusal("enrol:honan")
    assert "only in Honan Training" in made.refusal("roll:honan_fighting_style")
    assert "Honan" in made.refusal("roll:bolt")
    assert "Exotic Background" in maker().take("unusual_background").refusal("apply:honan")


def test_a_tied_entry_fails_and_the_background_and_stats_are_then_fixed():
    made = applicant().do("apply:honan", 13, 10)
    assert (made.log[-1].summary, made.points) == ("Turned away from Honan Training", 220)
    assert "Exotic Background" in made.refusal("drop:exotic_background")
    assert "is fixed" in made.refusal("swap:luck", other="agility")


def test_every_fee_goes_towards_the_training_once_a_try_succeeds():
    made = applicant().do("apply:honan", *OUT).do("apply:honan", *IN).do("enrol:honan")
    assert made.points == 225 - 35 - 10
    assert made.budget("Negatives") == 0
    assert {held.key for held in made.state.traits.values()} > {"duty", "code_of_honor"}


def test_after_three_failures_the_fees_buy_only_personal_training_in_the_four_stats():
    made = applicant().do("roll:personal_training_strength", 5)
    for _ in range(3):
        made.do("apply:honan", *OUT)
    assert "All 3 tries" in made.refusal("apply:honan")
    assert made.points == 225 - 2 - 15
    assert made.do("learn:personal_training_willpower", 2, 2, 2, level="3").points == 208
    assert made.do("roll:personal_training_dexterity", 2).points == 206
    assert made.do("roll:personal_training_willpower", 2).points == 205


def test_graduation_with_no_failed_die_costs_146_and_the_disciplines():
    made = applicant().do("apply:honan", *IN).do("enrol:honan", style="honan_archer")
    assert made.builder().page("skills")["needs"].least == 174 - 35 - 10
    made.do("qualify", *[2] * (4 + 7 * 3 + 2))
    assert made.points == 225 - 174
    assert (made.level("honan_archer"), made.level("literacy_giantish")) == (4, 3)
    assert made.to_do == ["Learn 7 more skills, to make 22."]
    assert "archery" not in made.state.skills
    assert "one style" in made.refusal("roll:honan_fighting_style")


def test_a_disciplines_price_is_the_same_for_the_lazy():
    made = applicant().take("lazy").do("apply:honan", *IN).do("enrol:honan")
    assert made.do("roll:bolt").points == 225 - 45 - 6


@pytest.mark.parametrize(("singly", "price"), [(False, 10), (True, 20)])
def test_the_optional_block_takes_no_exotic_room(singly, price):
    made = applicant({"extras_priced_singly": singly}).do("apply:honan", *IN).do("enrol:honan")
    made.do("extras:honan", extras=["breath_control", "weaponmaster:sword"])
    assert (made.points, made.level("weaponmaster:sword")) == (180 - price, 1)
    assert made.builder().page("skills")["exotic"] == 2


def test_points_that_graduation_needs_cannot_go_elsewhere_unless_the_dm_waives_it():
    made = applicant({"skill_budget": "180"}).do("apply:honan", *IN).do("enrol:honan")
    assert "must be kept for the required levels" in made.refusal("roll:physicker")
    made.do("waive:levels", by_dm=True, reason="Still a novice").do("roll:physicker", 2)
