"""Nothing is paid for in vain, nothing typed is dropped, and bad dice leave a way on."""

import pytest

from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from tests.rules.systems.world_of_empire.creation.support import applicant, bard, maker

INSULTS = ["Avenges every insult to self", "Avenges every insult to something loved"]


class ThenHighest(FixedDice):
    def roll(self, sides, side="actor"):
        return super().roll(sides, side) if self.left else sides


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


@pytest.mark.parametrize("faces", [(20, 1), (1, 20)])
@pytest.mark.parametrize("move", ["learn:archery", "roll:acrobat", "bank", "enrol:militia"])
def test_after_a_fee_the_points_and_the_background_wait_until_it_is_given_up(move, faces):
    made = applicant().do("roll:swimming", 5).do("apply:honan", *faces)
    assert "give it up" in made.refusal(move)
    assert made.to_do[0].endswith("or give it up.")
    made.do("give_up:honan").keep(made.builder().operation(move).perform({}, RandomDice(1)))
    assert not any("Honan" in problem.text for problem in made.builder().problems)
    assert (
        made.builder().report["Fees for Honan Training"] == "5 skill points, lost by giving it up"
    )


def test_after_a_fee_vanity_cannot_take_the_points_for_graduating():
    made = applicant({"skill_budget": "178"}).do("apply:honan", 20, 1)
    assert "would close Honan Training" in made.refusal("take:vain", grade="3:")


def test_someone_who_gave_up_can_come_back_and_the_fees_count():
    made = applicant().do("apply:honan", 1, 20).do("give_up:honan").do("apply:honan", 20, 1)
    assert "Begin it first" in made.refusal("roll:acrobat")
    assert made.do("give_up:honan").do("enrol:honan").points == 225 - 35 - 10
    assert "not waiting" in made.refusal("give_up:honan")


@pytest.mark.parametrize(("first", "tries"), [((20, 1), ()), ((1, 20), (1, 20, 20, 1))])
def test_choose_for_me_takes_the_package_first(first, tries):
    made = applicant().do("apply:honan", *first)
    fill = made.builder().operation("fill")
    made.keep(fill.perform({"style": "honan_archer"}, ThenHighest(*tries)))
    assert (made.level("honan_archer") >= 4, made.level("focus") >= 4) == (True, True)
    assert made.to_do == []


def test_choose_for_me_puts_three_failed_fees_into_personal_training():
    made = applicant().do("apply:honan", 1, 20)
    made.keep(made.builder().operation("fill").perform({}, ThenHighest(1, 20, 1, 20)))
    assert made.builder().report["Fees for Honan Training"] == (
        "15 skill points, of which 15 went to Personal Training"
    )


def test_a_draft_whose_package_is_closed_already_is_offered_giving_it_up():
    made = applicant().do("apply:honan", 20, 1).do("give_up:honan")
    made.keep(made.builder().operation("fill").perform({}, RandomDice(1)))
    del made.draft["applications"]["honan"]["given_up"]
    [problem] = [problem for problem in made.builder().problems if problem.blocks]
    assert made.do(problem.remedy.value).to_do == []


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
    made.keep(made.builder().operation("fill").perform({}, FixedDice(*[1] * 400)))
    assert (made.level("singing"), made.to_do) == (1, [])
    assert "Singing 4" in made.builder().report["Against the rules, as the points ran out"]


def test_vanity_is_no_free_points_for_someone_who_cannot_pay_for_the_grooming():
    made = maker()
    made.keep(made.builder().operation("fill").perform({}, FixedDice(*[2, 1] * 2000)))
    with pytest.raises(Refusal, match="leaves too little"):
        made.take("vain", 3)
