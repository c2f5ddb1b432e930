from fractions import Fraction
from itertools import product

import pytest

from rules.systems.world_of_empire.creation.skill_prices import level_offers
from rules.systems.world_of_empire.creation.skills import chance_of_reaching
from tests.rules.support import BOOK
from tests.rules.systems.world_of_empire.creation.support import maker


def offers(made, name):
    return level_offers(made.builder().build, BOOK.find_skill(name))


def prices(made, name):
    """The base, if there is one, and the first die."""
    return [offer.price.total for offer in offers(made, name) if offer.level < 2]


def test_the_base_is_paid_once_and_the_difficulty_for_every_die():
    made = maker().do("learn:painting", 2, 1, 8, 6, level="3")
    assert (made.level("painting"), made.points) == (3, 220 - 2 - 4 * 3)
    assert made.log[-1].detail == "base 2, d10: 2, d8: 1 (failed), d8: 8, d6: 6"


def test_the_dice_shrink_to_a_d2_and_level_six_is_the_most():
    made = maker().do("learn:singing", 10, 8, 6, 4, 3, 2, level="6")
    assert "level 6 at most" in made.refusal("roll:singing")
    assert [offer.sides for offer in offers(maker(), "Singing")] == [10, 8, 6, 4, 3, 2]


def test_rolling_stops_at_the_spending_limit():
    made = maker().do("learn:painting", 1, 5, level="4", most=10)
    assert (made.level("painting"), made.points) == (1, 220 - 8)
    assert "alone costs 3" in made.refusal("learn:painting", level="4", most=2)


def test_level_four_costs_4_79_difficulties_on_average():
    expected = sum(offer.expected for offer in offers(maker(), "Stealth")[:4])
    assert round(float(expected / 3), 2) == 4.79
    [level] = [
        question
        for question in maker().builder().operation("learn:stealth").inputs
        if question.key == "level"
    ]
    assert level.options[3].label == "Level 4: about 14.4 points"
    assert "75% of the time" in level.options[3].note


def test_the_chance_within_a_limit_is_that_of_trying_every_run_of_dice():
    def reaches(run):
        faces = iter(run)
        return all(any(face % sides for face in faces) for sides in (10, 8))

    # A multiple of 10 or of 8 is as likely on a d40 as a 1 is on a d10 or a d8.
    runs = list(product(range(40), repeat=3))
    expected = Fraction(sum(map(reaches, runs)), len(runs))
    assert chance_of_reaching(offers(maker(), "Singing")[:2], 7) == expected


@pytest.mark.parametrize(
    ("trait", "answers", "skill", "expected"),
    [
        ("fast_learner_at_skill", {"subject": "Physicker"}, "Physicker", [6, 3]),
        ("fast_learner_at_skill", {"subject": "Physicker"}, "Painting", [2, 3]),
        ("linguist", {}, "Giantish", [4, 3]),
        ("linguist", {}, "Literacy (Giantish)", [4, 4]),
        ("greedy", {}, "Recognize Value", [1, 1]),
        ("lazy", {}, "Painting", [2, 4]),
        ("poor_memory", {"forgetting": "harder"}, "Painting", [2, 4]),
        ("poor_memory", {"forgetting": "fails"}, "Painting", [2, 3]),
    ],
)
def test_attributes_change_a_new_characters_prices(trait, answers, skill, expected):
    assert prices(maker().take(trait, **answers), skill) == expected


def test_a_difficulty_never_falls_below_one():
    made = maker().take("fast_learner_at_skill", subject="City Knowledge (Miria)")
    assert prices(made, "City Knowledge (Miria)") == [1]


def test_a_slow_learner_fails_on_two_and_cannot_start_at_level_six():
    made = maker().take("slow_learner", 1, 1).do("learn:singing", 2, 3, 3, 3, 3, 3, level="5")
    assert made.points == 220 - 6 * 2
    assert "d2" in made.refusal("roll:singing")


def test_a_second_scholar_has_a_base_of_six():
    made = maker().do("learn:scholar", subject="Maps", level="0")
    assert prices(made, "Scholar (Coins)") == [6, 1]


def test_a_base_can_be_taken_back_but_a_die_cannot():
    made = maker().take("linguist").do("learn:giantish", level="0")
    assert "Take them back first" in made.refusal("drop:linguist")
    assert made.do("take_back:giantish").points == 220
    assert "final" in made.do("roll:giantish", 1).refusal("take_back:giantish")


def test_a_failed_first_die_leaves_the_rudiments_and_does_not_count():
    made = maker().do("roll:singing", 1)
    assert (made.level("singing"), made.budget("Skills")) == (0, 0)
    assert made.do("roll:singing", 2).budget("Skills") == 1


def test_points_are_kept_back_for_the_minimum_number_of_skills():
    made = maker({"skill_budget": "30"}).do("learn:physicker", 2, 2, 2, 2, level="4")
    assert "at least 2 must be kept for 2 more skills" in made.refusal("roll:singing")
    made.do("learn:ropes", level="0").do("learn:scrounging", level="0")
    assert (made.to_do, made.points) == ([], 0)


def test_caps_and_prerequisites_hold():
    made = maker().do("learn:attentiveness", 2, 2, 2, 2, level="4")
    assert "stops at level 4" in made.refusal("roll:attentiveness")
    assert "See Astral" in made.refusal("roll:read_emotions")
    assert "Mute" in maker().take("mute").refusal("roll:singing")


def test_exotic_skills_need_room_and_the_background_then_stays():
    assert "No room" in maker().refusal("roll:block_pain")
    made = maker().take("exotic_background").do("roll:block_pain", 2).do("roll:hypnotism", 2)
    assert "No room" in made.refusal("roll:missile_dodge")
    assert "outnumber" in made.refusal("drop:exotic_background")


def test_a_tutor_gives_level_two_in_five_difficulty_of_skills_that_do_not_count():
    made = maker().take("good_tutor").do("tutor:painting").do("tutor:drawing")
    assert (made.level("painting"), made.points, made.budget("Skills")) == (2, 220, 0)
    assert "cannot teach" in made.refusal("tutor:singing")
    assert "too many" in made.refusal("drop:good_tutor")
    assert "drawing" not in made.do("take_back:drawing").state.skills
    assert made.do("roll:painting", 6).level("painting") == 3


def test_the_vain_must_have_grooming_at_twice_their_level():
    made = maker().take("vain", 2)
    assert made.to_do[0] == "Vain needs Grooming 4."
    assert made.do("qualify", 2, 2, 2, 2).level("grooming") == 4


def test_banked_points_become_progress_and_never_a_level():
    made = maker({"skill_budget": "9"}).do("roll:painting", 2).do("bank")
    held = made.state.skills["painting"]
    assert (held.level, held.progress, made.points, made.state.points) == (1, 4, 0, 0)
    assert made.do("take_back:painting").points == 4


def test_a_change_of_house_rule_does_not_reprice_what_was_rolled():
    made = maker().do("roll:singing", 5)
    made.system = maker({"skill_budget": "1"}).system
    assert made.points == 218
