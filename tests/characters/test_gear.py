"""Weapons and armour, granted skills and open decisions, through the pages."""

import json

import pytest

from characters.printing.printout import Printout
from rules.character.state import Condition
from rules.errors import Refusal
from rules.formats.character_file import read_character
from tests.characters.pages import fresh, standing, url, visit
from tests.characters.printing.reading import text_of
from tests.factories import make_character
from tests.rules.support import PRIMARY


@pytest.fixture
def kael(table):
    skills, traits = "Honan 4, Scholar 4", "Exotic Background"
    return make_character(table.player, "Kael", skills=skills, traits=traits, points=21)


def add(table, character, **typed):
    return visit(table.player, url("add_item", character)).send(**typed)


def attacks(character):
    return {way.name: way.numbers["attack"].total for way in fresh(character).sheet.fighting.ways}


def test_armour_counts_until_it_is_put_away(table, kael):
    add(table, kael, name="Katana", kind="weapon", weapon_attack=2, weapon_damage="D10 + 1")
    sheet = add(table, kael, name="Mail", kind="armour", armour_attack="−3", weapon_damage="?")
    assert ("d10+1" in sheet.text, attacks(kael)["Katana"]) == (True, 6 + 4 + 2 - 3)
    sheet = sheet.send(url("stow_item", kael, "mail"))
    assert ("Not worn" in sheet.text, attacks(kael)["Katana"]) == (True, 12)
    sheet.send(url("stow_item", kael, "mail"))
    assert attacks(kael)["Katana"] == 9


@pytest.mark.parametrize(
    ("field", "typed"),
    [("weapon_damage", "lots"), ("weapon_attack", "100"), ("armour_defense", "2")],
)
def test_a_bad_number_is_explained_beside_its_field(table, kael, field, typed):
    page = add(table, kael, name="Thing", kind=field.partition("_")[0], **{field: typed})
    assert (list(page.errors), page.values[field]) == ([field], typed)
    assert not fresh(kael).state.items


def test_a_stale_item_form_shows_the_clash_and_saves_on_the_second_try(table, kael):
    add(table, kael, name="Katana", kind="weapon", weapon_attack=2)
    stale = visit(table.player, url("edit_item", kael, "katana"))
    visit(table.dm, url("edit_item", kael, "katana")).send(weapon_attack=5)
    clash = stale.send(note="Chipped")
    assert "As it now stands 1 × Katana Sword · One hand · Attack +5" in clash.text
    assert (clash.values["note"], attacks(kael)["Katana"]) == ("Chipped", 15)
    clash.send()
    assert attacks(kael)["Katana"] == 12


def test_the_first_sword_stays_the_normal_one_until_a_point_is_spent(table, kael):
    for name in ("Katana", "Cutlass"):
        add(table, kael, name=name, kind="weapon")
    assert (attacks(kael)["Katana"], attacks(kael)["Cutlass"]) == (10, 9)
    visit(table.player, url("decide", kael, "normal:cutlass")).send()
    assert (attacks(kael)["Cutlass"], fresh(kael).state.points) == (10, 20)


def test_a_player_buys_on_top_of_a_granted_level(table, kael):
    assert "from Honan Fighting Style 4" in visit(table.player, url("sheet", kael)).text
    visit(table.player, url("spend", kael, "weapon_sword")).send()
    assert standing(kael, "weapon_sword") == (5, 0, 1)


def test_a_player_declares_a_specialty(table, kael):
    page = visit(table.player, url("decide", kael, "specialty")).send(answer="??")
    assert list(page.errors) == ["answer"]
    assert "40% in Old Maps" in page.send(answer="Old Maps").text


def file_with(*equipment):
    stats = dict.fromkeys(PRIMARY, 12)
    head = {"format": 1, "rulebook": "world-of-empire", "name": "Kael", "stats": stats}
    skills = {"Honan": 4, "Weaponmaster (Sword)": 4}
    return read_character(json.dumps(head | {"skills": skills, "equipment": equipment}).encode())


def test_a_files_gear_reaches_the_pdf_with_notes_and_conditions():
    gear = {"Skill": "sword", "attack": 2, "damage": "d10"}
    loaded = file_with("Rope", {"name": "Katana", "kind": "Weapon", "gear": gear})
    state = loaded.state.put("conditions", "edge", Condition(name="Edge", lasts="4 rounds"))
    text = text_of(Printout(loaded.system.sheet(state), loaded.name).pdf())
    for expected in ("Katana 12 24 8 d10+2", "criticals by 8", "from Honan", "Edge 4 rounds"):
        assert expected in text


@pytest.mark.parametrize(
    "more",
    [
        {"gear": {"attack": 1}},
        {"kind": "wand"},
        {"kind": "shield", "gear": {"damage": "d4"}},
        {"kind": "weapon", "gear": {"attack": "high"}},
        {"kind": "weapon", "gear": {"attack": True}},
        {"kind": "weapon", "gear": {"skill": "Singing"}},
    ],
)
def test_bad_gear_in_a_file_is_refused_by_name(more):
    with pytest.raises(Refusal, match=r"^Thing: "):
        file_with({"name": "Thing"} | more)
