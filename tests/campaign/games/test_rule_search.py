import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.games.compendium.contents import entries
from campaign.games.compendium.search import search
from rules.systems import get_system

RULEBOOK = get_system("world-of-empire").rulebook


def names(query):
    return [hit.entry.name for hit in search(RULEBOOK, query)]


@pytest.mark.parametrize(
    ("query", "name", "reason"),
    [
        ("Seduction", "Sex Appeal", "Also called Seduction"),
        ("seduct", "Sex Appeal", "Also called Seduction"),
        ("very bad temper", "Bad Temper", "Level 2 is Very Bad Temper"),
        ("lute", "Musician", "Instrument: Lute"),
        ("STR", "Strength", "Also called STR"),
    ],
)
def test_another_name_finds_an_entry_and_says_why(query, name, reason):
    best, *_ = search(RULEBOOK, query)
    assert (best.entry.name, best.reason) == (name, reason)


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("  STÉALTH ", "Stealth"),
        ("ste\N{COMBINING ACUTE ACCENT}alth", "Stealth"),
        ("pickpock", "Pick Pockets"),
        ("pockets pick", "Pick Pockets"),
        ("pickpoket", "Pick Pockets"),
        ("strenght", "Strength"),
        ("sedcut", "Sex Appeal"),
        ("good nigth vison", "Good Night Vision"),
    ],
)
def test_case_accents_spacing_order_and_slips_are_forgiven(query, name):
    assert names(query)[0] == name


def test_every_entry_comes_first_for_its_own_name():
    assert [entry.name for entry in entries(RULEBOOK) if names(entry.name)[0] != entry.name] == []


def test_a_name_comes_before_a_mention():
    found = names("stealth")
    assert found.index("Stealth") < found.index("Wilderness Stealth") < found.index("Hunting")


def test_a_mention_is_shown_in_its_place_in_the_summary():
    [bolt] = [hit for hit in search(RULEBOOK, "ball lightning") if hit.entry.key == "bolt"]
    assert [text for text, matched in bolt.excerpt if matched] == ["ball", "lightning"]
    assert bolt.entry.summary.endswith("".join(text for text, _ in bolt.excerpt).lstrip("…"))


@pytest.mark.parametrize("query", ["", "  ", "%*(", "\0", "xyzzy", "stealth xyzzy", "q" * 300])
def test_nonsense_finds_nothing(query):
    assert names(query) == []


@given(st.text())
def test_any_text_finds_each_entry_at_most_once(query):
    found = [id(hit.entry) for hit in search(RULEBOOK, query)]
    assert len(found) == len(set(found))
