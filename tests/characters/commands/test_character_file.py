import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.formats import character_file
from rules.formats.character_file import FileCharacter, read_character
from tests.characters.commands.sample import RANGER, ranger

TEXT = RANGER.read_text(encoding="utf-8")
STATS = json.loads(TEXT)["stats"]


def refusal(raw):
    with pytest.raises(Refusal) as caught:
        read_character(raw)
    return caught.value.message


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"Strength": 12', '" str ": "12"').encode(),
        TEXT.replace('"Archery": 7', '"ARCHERY": 7.0').encode(),
        TEXT.replace('"format"', '"Format"').encode(),
        TEXT.replace("world-of-empire", "World of Empire").encode(),
        TEXT.replace('{"name": "Good Voice", "level": 2}', '"Very Good Voice"').encode(),
        TEXT.replace('{"name": "Reed pipe"}', '"Reed pipe"').encode(),
        ranger(money=1250.5),
        ranger(money="$1,250.50"),
    ],
    ids=range(11),
)
def test_a_file_as_people_save_or_type_it_reads_like_a_clean_one(saved):
    assert read_character(saved) == read_character(TEXT.encode())


def test_what_is_left_blank_is_left_out():
    state = read_character(ranger(details={"Race": "", "Age": None}, money="", points=None)).state
    assert (state.details, state.money, state.points) == ({}, 0, 0)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b" \n", "The file is empty."),
        (TEXT.encode("cp1252"), "not UTF-8"),
        (b'{\n"format": 1,\n}', "remove the comma"),
        (b'{\n// mine\n"format": 1}', "Line 2 is not valid JSON at '// mine': JSON cannot hold"),
        ("{“format”: 1}".encode(), "straight double quotes"),
        (b'{"format": 1', "at its end"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "too deep"),
        (b" " * 5_000_001, "at most 5 MB"),
        (b'{"name": "A", "name": "B"}', "“name” is listed twice"),
        (ranger(format=2, spells=[]), "This file has format 2"),
        (ranger(name=None), "“name” is missing"),
        (ranger(name="x" * 201), "at most 200 characters"),
        (ranger(skils={}), "“skils” is not known. The keys there can be format, rulebook"),
        (ranger(traits=[{"name": "Lazy", "lvl": 2}]), "can be name, level, for or variant"),
        (ranger(traits=["Lazy", {"level": 2}]), "“traits › entry 2 › name” is missing"),
        (ranger(stats=STATS | {"Luck": True}), "“stats › Luck” should be a whole number"),
        (ranger(stats=STATS | {"Luck": 8.5}), "should be a whole number, but is 8.5"),
        (ranger(stats=STATS | {"STR": 3}), "listed twice"),
        (ranger(stats=STATS | {"Charm": 3}), "Leave out Charm"),
        (ranger(stats={"Luck": 3}), "The stats lack Strength"),
        (ranger(skills=["Singing"]), "“skills” should be an object"),
        (ranger(skills={"Singign": 1}), "Did you mean Singing"),
        (ranger(skills={"Singing": -1}), "from 0 to 99"),
        (ranger(skills={}, progress={"Pick Locks": 1}), "“progress” names Pick Locks"),
        (ranger(money="1.250"), "at most two decimals"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(raw, cause):
    assert cause in refusal(raw)


NAMES = st.sampled_from(["name", "level", "for", "Singing", "Lazy", "Luck", "Race", "\ud800"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | NAMES,
    lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner),
    max_leaves=5,
)


@given(st.sampled_from(list(FileCharacter.model_fields)), ANY_JSON)
def test_any_value_under_any_key_gives_a_sheet_or_a_refusal(key, value):
    try:
        character = read_character(ranger(**{key: value}))
    except Refusal:
        return
    assert character.system.sheet(character.state).stats


def test_the_parts_of_the_format_import_from_the_package():
    released = "FORMAT MAX_BYTES SHAPES PARTS Whole Score Name Typed Listed FileTrait FileItem"
    assert [name for name in released.split() if not hasattr(character_file, name)] == []
