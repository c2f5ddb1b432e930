from hypothesis import given
from hypothesis import strategies as st

from rules.checks.recorded_dice import DiceRecording, RecordedDie, Replay
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems.world_of_empire.rolloffs import Appeal, Opposed, Roller
from rules.values import value

ROLLERS = st.builds(
    Roller,
    name=st.just("Someone"),
    label=st.just("Something"),
    rating=st.integers(-5, 30).map(lambda rating: value("Rating", rating)),
    level=st.integers(0, 12),
    reaction=st.booleans(),
    luck=st.integers(-1, 1),
)
CHECKS = st.builds(Appeal, ROLLERS, ROLLERS) | st.builds(
    Opposed, ROLLERS, ROLLERS, st.just(value("Chosen", 10))
)


@given(CHECKS, st.integers())
def test_a_roll_in_two_sittings_is_the_roll_that_one_would_have_been(check, seed):
    dice = RandomDice(seed)
    recording = DiceRecording(dice)
    outcome = recording.roll_until_opponent(check) or check.roll(Replay(recording.rolled, dice))
    assert outcome == check.roll(RandomDice(seed))


def test_a_die_of_another_kind_ends_the_replay():
    rolled = [
        RecordedDie(side="actor", sides=20, face=19),
        RecordedDie(side="referee", sides=20, face=18),
    ]
    dice = Replay(rolled, FixedDice(3, 4))
    assert [dice.roll(20), dice.roll(6), dice.roll(20, "referee")] == [19, 3, 4]
