"""Nothing is paid for in vain, nothing typed is dropped, and bad dice leave a way on."""

import pytest

from rules.dice import FixedDice
from rules.errors import Refusal
from tests.creation.support import applicant, bard, maker

INSULTS = ["Avenges every insult to self", "Avenges every insult to something loved"]


def honan_card(made):
    cards = made.builder().page("package")["cards"]
    return next(card for card in cards if card.package.key == "honan")


def test_a_rolled_code_of_honor_is_named_before_any_fee_is_taken():
    made = applicant().take("code_of_honor", 1, 1, 1, roll_rest=True)
    [obstacle] = honan_card(made).obstacles
    assert "Honan Training includes its own Code of Honor" in obstacle.text
    assert (made.refusal("apply:honan"), made.points) == (obstacle.text, 225)
    made.do("waive", by_dm=True, rule=obstacle.rule, reason="His own code")
    assert "honan" in made.do("apply:honan", 20, 1).do("enrol:honan").draft["packages"]


def test_too_few_points_to_graduate_are_named_with_every_other_obstacle():
    made = applicant({"skill_budget": "150"}).take("duty", subject="The Honan Masters")
    refusal = made.refusal("apply:honan")
    assert "includes its own Duty" in refusal
    assert "takes at least 174 skill points, and you have 150" in refusal


@pytest.mark.parametrize("faces", [(20, 1), (1, 20)])
def test_once_a_fee_is_paid_a_code_that_would_close_the_package_is_refused(faces):
    made = applicant().do("apply:honan", *faces)
    assert "includes its own" in made.refusal("take:code_of_honor", roll_rest=True)


def test_after_the_last_try_fails_the_code_can_be_taken():
    made = applicant().do("apply:honan", 1, 20).do("apply:honan", 1, 20).do("apply:honan", 1, 20)
    assert made.take("code_of_honor", restrictions=INSULTS).budget("Negatives") == 5 - 1


def test_both_kinds_of_insult_count_as_two_restrictions():
    made = maker()
    assert "3 are ticked" in made.refusal(
        "take:code_of_honor", restrictions=[*INSULTS, "Does not steal"]
    )
    assert "1 are ticked" in made.refusal("take:code_of_honor", restrictions=INSULTS[:1])
    made.take("code_of_honor", 1, 4, restrictions=INSULTS[:1], roll_rest=True)
    assert made.traits == {f"Code of Honor 1 ({INSULTS[0]}; Neither seeks nor takes help)"}


@pytest.mark.parametrize("key", ["phobia", "negative_physical_characteristic"])
def test_what_is_typed_for_a_rolled_attribute_is_questioned_before_the_dice(key):
    made = maker()
    assert "To keep “Heights”" in made.refusal(f"take:{key}", grade="1:random", subject="Heights")
    assert "Name the one" in made.refusal(f"take:{key}", grade="1:chosen")
    [held] = made.take(key, variant="chosen", subject="Heights").state.traits.values()
    assert (held.subject, made.budget("Negatives")) == ("Heights", 3)


def test_a_city_typed_for_a_study_that_was_not_ticked_is_questioned():
    made = maker(intelligence=15, willpower=15).take("unusual_background")
    typed = {"for_scholar": "Law", "for_city_knowledge": "Hovair on the River"}
    refusal = made.refusal("enrol:scholar", studies=["magistracy", "mathematics"], **typed)
    assert "This is for City Knowledge" in refusal
    made.do("enrol:scholar", studies=["magistracy", "city_knowledge"], **typed)
    assert made.level("city_knowledge:hovairontheriver") == 1


def test_a_bard_whose_every_die_fails_can_go_to_the_dm_who_is_told():
    made = bard().do("enrol:bard")
    made.keep(made.builder().prompt("fill").make({}, FixedDice(*[1] * 400)))
    assert (made.level("singing"), made.to_do) == (1, [])
    assert "Singing 4" in made.builder().report["Against the rules, as the points ran out"]


def test_vanity_is_no_free_points_for_someone_who_cannot_pay_for_the_grooming():
    made = maker()
    made.keep(made.builder().prompt("fill").make({}, FixedDice(*[2, 1] * 2000)))
    with pytest.raises(Refusal, match="leaves too little"):
        made.take("vain", 3)
