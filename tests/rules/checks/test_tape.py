from hypothesis import given
from hypothesis import strategies as st

from rules.checks.tape import FallenDie, Replay, Tape
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems.world_of_empire.rolloffs import Appeal, Contender, Opposed
from rules.values import value

ROLLERS = st.builds(
    Contender,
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
    tape = Tape(dice)
    outcome = tape.opening(check) or check.roll(Replay(tape.fallen, dice))
    assert outcome == check.roll(RandomDice(seed))


def test_a_die_of_another_kind_ends_the_replay():
    fallen = [
        FallenDie(side="actor", sides=20, face=19),
        FallenDie(side="referee", sides=20, face=18),
    ]
    dice = Replay(fallen, FixedDice(3, 4))
    assert [dice.roll(20), dice.roll(6), dice.roll(20, "referee")] == [19, 3, 4]
