import pytest

from rules.systems.world_of_empire.creation import random_attributes
from tests.rules.systems.world_of_empire.creation.support import maker

RESTRICTIONS = ["Does not steal", "Takes every dare"]


def face(made, key):
    """What the die shows when it lands on this attribute."""
    trait = made.system.rulebook.traits[key]
    return random_attributes.table(made.builder().build, trait.kind).index(trait) + 1


@pytest.mark.parametrize(("level", "worth"), [(1, 0), (2, 0), (3, 4)])
def test_willpower_19_takes_four_off_altruistic(level, worth):
    assert maker(willpower=19).take("altruistic", level).attribute_points == 25 + worth


def test_overconfident_doubles_before_the_discount():
    made = maker(willpower=15).take("overconfident").take("truthful", 2)
    assert made.budget("Negatives") == (5 - 2) + 16


def test_better_statistic_costs_more_past_the_dices_maximum():
    made = maker(strength=19).take("better_statistic", subject="Strength")
    assert made.attribute_points == 25 - 8


def test_worse_statistic_gives_a_point_each_and_stops_at_one():
    made = maker(luck=4)
    assert "below 1" in made.refusal("take:worse_statistic", points=4, subject="Luck")
    assert made.take("worse_statistic", 3, subject="Luck").attribute_points == 28


def test_attribute_points_and_skill_points_trade_at_three_to_one():
    more, fewer = maker().take("skill_points_positive", 3), maker().take("skill_points_negative", 2)
    assert (more.attribute_points, more.points, more.to_do[0]) == (
        22,
        229,
        "Learn 22 more skills, to make 22.",
    )
    assert (fewer.attribute_points, fewer.points) == (27, 214)


def test_neither_budget_can_be_overdrawn_by_taking_or_by_dropping():
    made = maker().take("addiction", 3).take("gifted_at_everything").take("hardy")
    assert "3 over their limit" in made.refusal("take:hard_of_hearing", grade="3:")
    assert "fall 3 short" in made.refusal("drop:addiction")
    assert "fall 3 short" in maker().take("blessed").refusal("take:hardy", grade="2:")


def test_moving_willpower_cannot_leave_the_vices_worth_too_little():
    made = maker(luck=19).take("curious").take("gifted_at_everything").take("hardy")
    assert "fall 3 short" in made.refusal("swap:willpower", other="luck")


def test_opposites_are_refused_until_the_dm_waives_the_rule():
    made = maker().take("hardy")
    assert made.refusal("take:frail") == "Frail and Hardy exclude each other."
    assert "Only the DM" in made.refusal("waive:opposites", reason="Please")
    made.do("waive:opposites", by_dm=True, reason="A curse").take("frail")
    assert "A curse" in made.builder().report.values()


def test_berserk_costs_eight_and_takes_up_four_negative_points():
    made = maker().take("berserk")
    assert (made.attribute_points, made.budget("Negatives")) == (21, 4)


def test_blessed_and_outlawed_bring_their_burdens_for_no_points():
    made = maker().take("blessed").take("outlawed", variant="branded")
    assert {held.key for held in made.state.traits.values()} >= {"duty", "branded"}
    assert made.budget("Negatives") == 4
    assert "includes Branded" in made.refusal("take:branded", subject="Theft")
    made.take("exotic_background").do("drop:blessed").take("blessed")
    made.do("drop:blessed").take("outlawed", variant="unbranded")
    assert not {held.key for held in made.state.traits.values()} & {"duty", "branded"}


def test_the_dm_prices_a_birthplace_and_gives_a_races_attributes():
    made = maker().take("choose_birthplace", subject="Jampora")
    assert made.attribute_points == 21
    made.take("choose_birthplace", subject="Jampora", price=9, by_dm=True)
    assert made.take("lucky", price=0, by_dm=True).attribute_points == 16
    assert "only the DM" in made.refusal("drop:lucky")


def test_the_jokes_are_hidden_unless_the_dm_wants_them():
    assert "not offered" in maker().refusal("take:dead")
    assert maker({"joke_attributes": True}).take("dead").attribute_points == 50


def test_a_windfall_is_rolled_up_to_three_times_and_never_given_back():
    made = maker().do("take:windfall", 37).do("take:windfall", 1).do("take:windfall", 100)
    assert (made.state.money, made.attribute_points) == (13_800_00, 4)
    assert "only 3 times" in made.refusal("take:windfall")
    assert "final" in made.refusal("drop:windfall")


def test_a_code_of_honor_has_its_number_of_restrictions_and_rolled_ones_pay_more():
    made = maker()
    assert "has 4 restrictions" in made.refusal(
        "take:code_of_honor", grade="2:", restrictions=RESTRICTIONS
    )
    assert made.take("code_of_honor", restrictions=RESTRICTIONS).budget("Negatives") == 5
    made.take("code_of_honor", 2, 1, 1, restrictions=RESTRICTIONS, roll_rest=True)
    assert made.budget("Negatives") == 12 + 2
    assert "final" in made.refusal("take:code_of_honor")


def test_a_phobia_is_worth_more_when_the_dice_pick_it():
    assert maker().take("phobia", variant="chosen", subject="Geese").budget("Negatives") == 3
    made = maker().take("phobia", 1, 3, variant="random")
    assert (made.budget("Negatives"), set(made.state.traits)) == (4, {"phobia:fire"})
    assert "final" in made.refusal("drop:phobia:fire")


def test_a_detailed_background_takes_two_hundred_words_which_the_dm_reads():
    assert "this has 199" in maker().refusal("take:detailed_background", story="word " * 199)
    made = maker().take("detailed_background", story="word " * 200)
    assert made.builder().report["Detailed Background"].startswith("word word")


def test_a_random_attribute_costs_two_and_one_more_for_each_try_at_raising_it():
    made = maker()
    made.do("take:random_attribute", face(made, "hardy")).do("raise:hardy", 3).do("raise:hardy", 4)
    assert (made.traits, made.attribute_points) == ({"Very Hardy"}, 25 - 4)
    assert "final" in made.refusal("drop:hardy")


def test_a_random_pair_costs_one_and_gives_five_and_the_negative_rises_on_three():
    made = maker()
    faces = face(made, "deft"), face(made, "ugly"), 3
    made.do("take:random_attribute", *faces, kinds="positive negative")
    assert (made.traits, made.attribute_points) == ({"Deft", "Very Ugly"}, 29)


def test_a_random_attribute_that_is_already_bought_goes_up_a_level_for_nothing():
    made = maker().take("hardy")
    made.do("take:random_attribute", face(made, "hardy"))
    assert (made.traits, made.attribute_points) == ({"Very Hardy"}, 25 - 3 - 2)
    assert "final" in made.refusal("drop:hardy")


def test_an_attribute_that_turned_a_random_one_away_cannot_then_be_dropped():
    made = maker().take("attractive")
    made.do("take:random_negative", face(made, "ugly"), face(made, "frail"), 2)
    assert (made.traits, made.budget("Negatives")) == ({"Attractive", "Frail"}, 9)
    assert "rolled again" in made.refusal("drop:attractive")


def test_a_sothark_who_rolls_ugly_loses_his_racial_attractive():
    made = maker().take("attractive", price=0, by_dm=True)
    assert made.do("take:random_negative", face(made, "ugly")).traits == set()


def test_a_package_cannot_be_held_as_a_shield_against_random_attributes():
    made = maker().take("unusual_background").do("enrol:marine")
    assert "come before a package" in made.refusal("take:random_negative")


def test_nor_can_one_that_included_the_attribute_that_turned_it_away():
    made = maker().take("blessed")
    made.do("take:random_negative", face(made, "duty"), face(made, "frail"), 2)
    assert "rolled again" in made.refusal("drop:blessed")
