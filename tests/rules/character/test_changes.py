"""The difference between two states, and its words."""

from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.held import HeldSkill, HeldTrait
from rules.character.change_text import describe
from rules.character.changes import Difference, stored
from rules.character.state import Condition, Item, State
from rules.formats import paper
from tests.rules.support import BOOK, character, pay

small = st.integers(-1, 2)
words = st.sampled_from(["", "a", "b"])


def section(entries):
    return st.dictionaries(st.sampled_from("xyz"), entries)


states = st.builds(
    State,
    stats=section(small),
    skills=section(
        st.builds(HeldSkill, level=st.none() | small, progress=small, additional=st.booleans())
    ),
    traits=section(st.builds(HeldTrait, key=words, level=small, subject=words)),
    items=section(st.builds(Item, name=words, quantity=small)),
    details=section(words),
    points=small,
    money=small,
)


@given(states, states)
def test_a_stored_difference_leads_there_and_its_reverse_leads_back(before, after):
    difference = Difference.model_validate_json(Difference.between(before, after).model_dump_json())
    assert bool(difference) == (before != after)
    assert difference.applied_to(before) == after
    assert difference.reversed().applied_to(after) == before
    assert difference.clashes(before) == difference.reversed().clashes(after) == []
    assert State.model_validate(stored(after)) == after


def test_a_skill_with_nothing_in_it_is_still_a_change():
    after = character("Cook untrained")
    assert Difference.between(character(), after).applied_to(character()) == after


def test_an_undo_clashes_only_with_later_changes_to_the_same_entry():
    before = character().but(points=9)
    after = pay(before, "Cook", 4).but(points=5)
    undo = Difference.between(before, after).reversed()
    assert [change.key for change in undo.clashes(pay(after, "Cook", 1))] == ["cook"]
    later = pay(after, "Singing", 2).but(points=3)
    assert undo.clashes(later) == []
    assert undo.applied_to(later) == pay(before, "Singing", 2).but(points=7)


def test_changes_are_put_into_words():
    before = character("Cook 1, Musician (Lute) 2", "Alert")
    after = character("Cook 2 +1, Physicker untrained +3", "Very Alert", "Ulvane", luck=9)
    changes = Difference.between(before, paper.read_items("3 x Torch", after)).changes
    assert [describe(BOOK, change) for change in changes] == [
        "Luck: 12 → 9",
        "Cook: level 1 → level 2 +1",
        "Removed Musician (Lute): level 2",
        "Added Physicker: untrained +3",
        "Alert → Very Alert",
        "Added 3 × Torch",
        "Added Race: Ulvane",
    ]


def test_a_condition_that_keeps_its_name_says_what_became_of_it():
    def ailing(days, note):
        cut, cursed = Condition(name="Cut arm", heals_in=days), Condition(name="Cursed", note=note)
        return State(conditions={"a": cut, "b": cursed})

    changes = Difference.between(ailing(5, "By a witch"), ailing(1, "By a hag")).changes
    assert [describe(BOOK, change) for change in changes] == [
        "Cut arm: 5 days to heal → 1 day to heal",
        "Changed Cursed",
    ]
