from fractions import Fraction
from itertools import product

import pytest

from rules.errors import Refusal
from tests.rules.systems.percentile.downtime.support import (
    alone,
    check,
    do,
    lines,
    person,
    roll,
    told,
)
from tests.rules.systems.percentile.support import ruled

TRAINER, TRAIN = person("Animal Training 40"), "skill:animal_training"
TRACKER = person("Tracking 60")


@pytest.mark.parametrize(("margin", "days"), [(20, 3), (0, 60), (7, 9)])
def test_a_trick_takes_60_days_divided_by_the_margin(margin, days):
    outcome, state = roll(TRAINER, TRAIN, 40 - margin, animal="Rex", trick="Fetch")
    assert f"Rex will know “Fetch” in {days} days." in outcome.consequences
    diary = alone(state, 100)
    assert told(diary) == [(days, "Rex learned “Fetch”")]
    assert lines(diary.state, "animals")["Rex"].note == "Knows: Fetch."


def test_an_unfriendly_animals_margin_comes_off_the_chance():
    terms = {"intelligence": 10, "willpower": 30}
    dice = product(range(1, 101), repeat=2)
    wins = sum(own <= 50 - max(0, 30 - theirs) for own, theirs in dice)
    assert check(TRAINER, TRAIN, **terms).odds().success == Fraction(wins, 10_000)
    outcome, state = roll(TRAINER, TRAIN, 20, 10, **terms)
    assert (outcome.consequences, state) == (("The trick takes 6 days to teach.",), TRAINER)
    assert roll(TRAINER, TRAIN, 31, 10, animal="Rex", **terms)[1] == TRAINER


def test_an_animal_learns_one_new_trick_at_a_time_and_keeps_its_numbers():
    _, learning = roll(TRAINER, TRAIN, 20, animal="Rex", trick="Sit", intelligence=10)
    with pytest.raises(Refusal, match="still learning"):
        check(learning, TRAIN, animal="rex", trick="Stay")
    taught = alone(learning, 2).state
    with pytest.raises(Refusal, match="knows that already"):
        check(taught, "animal:rex", trick="SIT")
    assert check(taught, "animal:rex", trick="Stay").rating.total == 50
    assert told(alone(do(learning, "animal-stop:rex"), 9)) == []
    assert do(taught, "animal-part:rex") == TRAINER


def test_a_trail_6_hours_old_in_mud_is_at_minus_30_plus_20():
    rating = check(TRACKER, "skill:tracking", hours=6, ground=20).rating
    assert [part.amount for part in rating.parts] == [60, -30, 20]


def test_a_trail_ages_by_120_a_day_and_goes_cold():
    expert = person("Tracking 99", willpower_modifier=10)
    _, state = roll(expert, "skill:tracking", 50, name="the poachers", ground=20)
    assert check(alone(state, 1).state, "trail:thepoachers").rating.total == 99 + 10 + 20 - 120
    diary = alone(state, 30)
    assert told(diary) == [
        (1, "The trail of the poachers grew a day older"),
        (2, "The trail of the poachers went cold"),
    ]
    with pytest.raises(Refusal, match="gone cold"):
        check(diary.state, "trail:thepoachers")


def test_a_trail_is_noted_changed_and_given_up_without_a_roll():
    noted = do(TRACKER, "note-trail", name="A boar", hours=2, ground=-15)
    assert lines(noted, "trails")["A boar"].shown == "35%"
    assert lines(do(noted, "trail-change:aboar", hours=5), "trails")["A boar"].shown == "20%"
    assert do(noted, "trail-drop:aboar") == TRACKER
    lasting = ruled(trail_penalty=0)
    assert lines(alone(noted, 9, game=lasting).state, "trails", lasting)["A boar"].shown == "45%"
