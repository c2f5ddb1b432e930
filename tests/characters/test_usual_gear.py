"""Weapons and armour that arrive as a bare name count in Fighting."""

import pytest

from characters.models import Character
from characters.printing.printout import Printout
from rules.catalogue.house_rules import HouseRules
from rules.character.state import Item
from rules.systems import with_house_rules
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.characters.printing.reading import text_of
from tests.characters.test_gear import file_with
from tests.factories import make_character
from tests.rules.support import PRIMARY, SYSTEM
from tests.rules.systems.world_of_empire.creation.support import maker


def ways(sheet):
    """Attack, Defense, Initiative and damage. With stats of 12, the first three start 6, 18, 6."""
    return {
        way.name: (*(number.total for number in way.numbers.values()), str(way.damage))
        for way in sheet.fighting.ways
    }


@pytest.mark.parametrize(
    ("name", "kind", "gear"),
    [
        ("Old broadsword +1", "weapon", {"damage": "d10"}),
        ("Short sword (2d4+1)", "weapon", {"damage": "2d4+1"}),
        ("Knife in a quickdraw sheath", "weapon", {"skill": "weapon_knife", "damage": "d6"}),
        ("Throwing knives", "missile", {"skill": "thrown_weapon", "damage": "d6"}),
        ("Light crossbow", "missile", {"skill": "crossbow", "damage": "d10"}),
        ("Noli", "weapon", {"attack": 1, "initiative": 2, "damage": "d8+2"}),
        ("Suit of heavy chainmail", "armour", {"make": "mail", "slashing": 8}),
        ("Sword, Short", "weapon", {"damage": "d8"}),
        ("Armor (plate)", "armour", {"make": "plate"}),
        ("Knife, a gift of Oren", "weapon", {"skill": "weapon_knife"}),
        ("Leather Armor", "armour", {"attack": -1}),
    ],
)
def test_a_name_gives_its_numbers(name, kind, gear):
    item = SYSTEM.usual_gear(Item(name=name))
    assert (item.kind, {key: item.gear[key] for key in gear}) == (kind, gear)


@pytest.mark.parametrize(
    "name",
    ["Crossbow bolts", "Oil for a sword", "Leather boots", "Fiddle bow", "Tin plate", "Rainbow"],
)
def test_what_only_sounds_like_gear_stays_plain(name):
    assert SYSTEM.usual_gear(Item(name=name)) is None


def test_the_dm_sets_the_usual_numbers():
    rules = HouseRules(charts={"usual_damage": {"sword": {"number": 20}}})
    system = with_house_rules("world-of-empire", rules.model_dump_json())
    assert system.usual_gear(Item(name="Sword")).gear == {"damage": "d20"}


def test_a_marines_kit_counts_and_goes_with_the_package():
    made = maker().take("unusual_background").do("enrol:marine")
    # Weapon and Shield 1 is +1 and +2, Combat Position 1 and the buckler +1 Defense each.
    # Leather is −1 to all, of which Wearing Armor 1 wins back the Attack and the Initiative.
    found = ways(made.system.sheet(made.state))
    assert found["Short sword and Buckler"] == (6 + 1, 18 + 2 + 1 + 1 - 1, 6, "d8")
    assert (found["Crossbow"][-1], "Bow" in found) == ("d10", False)
    assert not made.do("leave:marine").state.items


def test_a_mercenary_keeps_the_weapon_that_was_learned():
    made = maker(strength=13, constitution=13, agility=13).take("unusual_background")
    assert made.do("enrol:mercenary", arms="weapon_axe").state.items["axe"].kind == "weapon"


def test_the_paper_forms_sword_and_armour_count_and_its_first_sword_is_the_normal_one(table):
    stats = {f"stat_{key}": 12 for key in PRIMARY}
    equipment = "Sword\nCutlass\nLeather armour\nTorch\t3"
    form = visit(table.player, campaign_url("characters:enter", table))
    page = form.send(name="Kael", skills="Sword 3", equipment=equipment, **stats)
    found = ways(Character.objects.get().sheet)
    assert (found["Sword"], found["Cutlass"]) == ((8, 20, 5, "d10"), (7, 19, 5, "d10"))
    assert ("3 × Torch" in page.text, "usual numbers, a house rule" in page.text) == (True, True)


def test_a_stored_plain_sword_says_so_and_counts_after_one_question(table):
    kael = make_character(table.player, skills="Sword 3", items="Broadsword\nRope")
    assert "want of numbers: Broadsword." in visit(table.player, url("sheet", kael)).text
    assert "want of numbers: Broadsword." in text_of(Printout(kael.sheet, "Kael").pdf())
    page = visit(table.player, url("decide", kael, "gear:broadsword")).send()
    assert ways(fresh(kael).sheet)["Broadsword"] == (9, 21, 6, "d10")
    assert "want of numbers" not in page.text


def test_a_crossbow_is_a_crossbow_unless_someone_says_otherwise(table):
    kael = make_character(table.player, skills="Crossbow 3")
    asked = visit(table.player, url("add_item", kael)).send(name="Crossbow", kind="weapon")
    assert "belongs under Missile" in asked.errors["weapon_skill"]
    asked.send(kind="missile")
    assert fresh(kael).state.items["crossbow"].gear == {"skill": "crossbow"}

    visit(table.player, url("edit_item", kael, "crossbow")).send(missile_skill="archery")
    visit(table.player, url("edit_item", kael, "crossbow")).send(missile_attack=1)
    assert fresh(kael).state.items["crossbow"].gear == {"attack": 1}
    visit(table.player, url("decide", kael, "gear:crossbow")).send()
    assert fresh(kael).state.items["crossbow"].gear == {"attack": 1, "skill": "crossbow"}


def test_a_hand_written_files_crossbow_is_a_crossbow():
    loaded = file_with({"name": "Crossbow", "kind": "missile"})
    assert loaded.state.items["crossbow"].gear == {"skill": "crossbow"}


def test_only_the_first_suit_of_armour_is_worn(table):
    stats = {f"stat_{key}": 12 for key in PRIMARY}
    form = visit(table.player, campaign_url("characters:enter", table))
    form.send(name="Kael", equipment="Chainmail\nLeather armour", **stats)
    assert ways(Character.objects.get().sheet)["Punch"][:3] == (6 - 2, 18 - 2, 6 - 2)
