"""A list that is written out and read back is unchanged: correcting a sheet relies on it."""

from contextlib import suppress
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.rulebook import MAX_SUBJECT, SkillRef
from rules.character.state import State
from rules.errors import Refusal
from rules.formats import paper
from tests.rules.support import BOOK, SYSTEM, pay

AWKWARD = ["Pier 9", "7", "a, b; c: d", "Old (level 2) - new [3]", "Ünï −1 剣", "x" * MAX_SUBJECT]
RELATED = ["Giantish", "Literacy (Giantish)", "Scholar", "Scholar (Ants)", "Scholar (Zinc)"]


def subjects(entry, awkward=AWKWARD):
    if entry.subject is None:
        return [""]
    blank = [] if entry.subject.required else [""]
    match entry.subject.kind:
        case "skill":
            return [ref.name for ref in skill_refs(awkward=AWKWARD[:-1])]
        case "stat":
            return list(BOOK.stat_names.values())
    return [*blank, *entry.subject.suggestions, *awkward]


def skill_refs(awkward=AWKWARD):
    return [
        SkillRef(skill, subject)
        for skill in BOOK.skills.values()
        for subject in subjects(skill, awkward)
    ]


def read_back(state):
    return paper.read_skills(SYSTEM, paper.write_skills(BOOK, state), State())


def test_every_skill_comes_back_with_its_subject_level_and_progress():
    standings = [(None, 0), (None, -1), (0, 0), (1, 1), (12, -3), (99, 0)]
    for ref, (level, progress) in product(skill_refs(), standings):
        state = SYSTEM.with_skill(State(), ref, level, progress)
        assert read_back(state) == state


def test_a_sheet_with_every_skill_at_once_comes_back():
    state = State()
    for ref in reversed(skill_refs()):
        state = SYSTEM.with_skill(state, ref, 2, 1)
    assert read_back(state) == state


def test_the_scholar_that_paid_in_full_is_still_the_one_that_did():
    state = pay(pay(State(), "Scholar (Zinc)", 12 + 4 + 7), "Scholar (Ants)", 7)
    assert read_back(state) == state


@given(st.lists(st.tuples(st.sampled_from(RELATED), st.integers(1, 14)), max_size=8))
def test_related_skills_come_back_in_whatever_order_they_were_bought(payments):
    state = State()
    for skill, points in payments:
        with suppress(Refusal):
            state = pay(state, skill, points)
    assert read_back(state) == state


def test_every_attribute_comes_back_with_its_level_variant_and_subject():
    for trait in BOOK.traits.values():
        levels = range(1, trait.max_level + 1)
        variants = [variant.key for variant in trait.variants] or [""]
        for level, variant, subject in product(levels, variants, subjects(trait)):
            held = BOOK.find_trait(trait.name, level, subject, variant)
            assert (held.key, held.level, held.variant) == (trait.key, level, variant)
            assert held.subject == subject
            state = paper.add_trait(BOOK, State(), held)
            assert paper.read_traits(BOOK, paper.write_traits(BOOK, state), State()) == state
