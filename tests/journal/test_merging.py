import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.prose.comparing import Overlap, Run, changes, merge, word_counts

BASE = "We met at the inn.\n\nThe ferry was gone.\n\nOren swam."


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        (
            "We met at the mill.\n\nThe ferry was gone.\n\nOren swam.",
            "We met at the inn.\n\nThe ferry was gone.\n\nOren sank.",
            "We met at the mill.\n\nThe ferry was gone.\n\nOren sank.",
        ),
        (
            "They met at the inn.\n\nThe ferry was gone.\n\nOren swam.",
            "We met at the old inn.\n\nThe ferry was gone.\n\nOren swam.",
            "They met at the old inn.\n\nThe ferry was gone.\n\nOren swam.",
        ),
        (f"{BASE}\n\nLira sang.", f"{BASE}\n\nIt rained.", f"{BASE}\n\nLira sang.\n\nIt rained."),
        (f"{BASE}\nOne.", f"{BASE}\nOne.\nTwo.", f"{BASE}\nOne.\nTwo."),
        (
            "We met at the inn.\n\nOren swam.",
            f"Rain.\n\n{BASE}",
            "Rain.\n\nWe met at the inn.\n\nOren swam.",
        ),
    ],
    ids=["paragraphs", "words of a line", "both at the end", "one goes on", "cut and added"],
)
def test_changes_that_do_not_overlap_are_both_kept(theirs, mine, both):
    assert merge(BASE, theirs, mine) == (both, [])


def test_where_changes_overlap_both_passages_are_kept():
    text, overlaps = merge(BASE, BASE.replace("gone", "late"), BASE.replace("gone", "sunk"))
    assert text == "We met at the inn.\n\nThe ferry was late.\nThe ferry was sunk.\n\nOren swam."
    assert overlaps == [Overlap("The ferry was late.", "The ferry was sunk.")]


def test_a_passage_that_one_cut_and_the_other_changed_is_kept_and_shown():
    text, overlaps = merge("a\nb\nc", "a\nc", "a\nb too\nc")
    assert (text, overlaps) == ("a\nb too\nc", [Overlap("", "b too")])


@st.composite
def edited(draw, base, mark):
    """The base with some pieces cut, and some new words, each of which occurs once."""
    pieces = list(base)
    for number in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(pieces)))
        end = draw(st.sampled_from([" ", "\n", "\n\n"]))
        pieces[at : at + draw(st.integers(0, 2))] = draw(
            st.sampled_from([[], [f"{mark}{number}{end}"]])
        )
    return "".join(pieces).strip()


@given(st.data(), st.lists(st.sampled_from(["inn ", "ferry ", "eel\n", "rain\n\n"]), max_size=12))
def test_no_word_that_either_typed_is_lost_or_doubled(data, base):
    theirs, mine = data.draw(edited(base, "their")), data.draw(edited(base, "my"))
    text, _ = merge("".join(base).strip(), theirs, mine)
    typed = [word for word in f"{theirs} {mine}".split() if word[-1].isdigit()]
    assert sorted(word for word in text.split() if word[-1].isdigit()) == sorted(typed)


def test_lines_are_not_joined_when_both_remove_the_blank_between_them():
    text, overlaps = merge(
        "Loot so far\n\nOren has the key",
        "Treasure\nOren has the key",
        "Loot so far\nOren has the map",
    )
    assert text == "Treasure\nOren has the key\nLoot so far\nOren has the map"
    assert overlaps


def test_neighbouring_words_may_be_changed_by_different_people():
    assert merge("We met here", "They met here", "We ate here") == ("They ate here", [])


@st.composite
def reworded(draw, base, mark):
    """Each word kept, cut or replaced, and each gap kept or changed."""
    pieces = []
    for number, (word, gap) in enumerate(base):
        if typed := draw(st.sampled_from([word, word, f"{mark}{number}", ""])):
            pieces += [typed, draw(st.sampled_from([gap, gap, gap.replace("\n\n", "\n"), ", "]))]
    return "".join(pieces).strip()


@settings(max_examples=500)
@given(st.data(), st.lists(st.sampled_from([" ", "\n", "\n\n", "\n\n"]), min_size=2, max_size=5))
def test_a_merge_makes_up_no_word_and_joins_no_lines_that_both_kept_apart(data, gaps):
    base = [(f"word{number}", gap) for number, gap in enumerate(gaps)]
    theirs, mine = data.draw(reworded(base, "their")), data.draw(reworded(base, "my"))
    text, _ = merge("".join(map("".join, base)).strip(), theirs, mine)
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", f"{theirs} {mine}"))
    ends = [{line.split()[-1] for line in side.splitlines() if line} for side in (theirs, mine)]
    assert not any(f"{word} " in text for word in ends[0] & ends[1])


def test_a_text_too_repetitive_to_compare_closely_still_loses_nothing():
    lines = [f"w{number}" for number in range(101)] * 200
    theirs, mine = (
        "\n".join(mark if at % step == 0 else line for at, line in enumerate(lines))
        for mark, step in (("THEIRS", 2), ("MINE", 5))
    )
    text, overlaps = merge("\n".join(lines), theirs, mine)
    assert (text.count("THEIRS"), text.count("MINE")) == (10_100, 4_040)
    assert overlaps


def test_a_difference_is_shown_by_the_word_and_far_text_is_left_out():
    far = " ".join(f"w{number}" for number in range(100))
    before, removed, added, after = changes(f"{far} was gone.", f"{far} was sunk.")
    assert (removed, added, after) == (Run("gone", "removed"), Run("sunk", "added"), Run(".\n"))
    assert "w99 was" in before.text
    assert "w50" not in before.text
    assert word_counts("the ferry was gone", "the old ferry sank") == (2, 2)
