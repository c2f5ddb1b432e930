"""Stats are 12, so Attack starts at 6, Defense at 18, Initiative at 6 and movement at 12."""

import pytest

from rules.catalogue.schema import Effect
from rules.character.belongings import add_item
from rules.character.state import Condition, Item
from tests.rules.support import SYSTEM, character, decide, stat

MOUNTED = "Fighting from horseback"


def thing(name, kind="weapon", *, stowed=False, **gear):
    return Item(name=name, kind=kind, gear=gear, stowed=stowed)


BROADSWORD = thing("Broadsword", attack=2, defense=1, initiative=-1, damage="d10+1")
RAPIER = thing("Rapier", initiative=4)
BUCKLER = thing("Buckler", "shield", attack=-1, defense=2)
MAIL = thing(
    "Heavy Chainmail",
    "armour",
    make="mail",
    slashing=8,
    attack=-3,
    defense=-1,
    initiative=-5,
    movement=-2,
    exhaustion=-3,
)


def armed(skills="", *items, traits="", **stats):
    state = character(skills, traits, **stats)
    for item in items:
        state = SYSTEM.equipped(add_item(state, item))
    return state


def way(state, name, style=""):
    ways = SYSTEM.sheet(state).fighting.ways
    [found] = [one for one in ways if one.name == name and one.style.startswith(style)]
    return found


def totals(numbers):
    return tuple(number.total for number in numbers.values())


def numbers(state, name, style=""):
    return totals(way(state, name, style).numbers)


def test_a_swordsman_without_equipment():
    state = armed("Attentiveness 4, Combat Position 4, Sword 4, Archery 0", intuition=16)
    assert numbers(state, "Sword") == (10, 24, 9)
    assert numbers(state, "Bow")[2] == 11


def test_anyone_can_punch():
    assert numbers(armed(), "Punch", "Untrained") == (6, 18, 6)


def test_a_weapon_adds_its_modifiers_and_takes_the_place_of_the_bare_skill():
    state = armed("Sword 3", BROADSWORD)
    assert [one.name for one in SYSTEM.sheet(state).fighting.ways] == ["Broadsword", "Punch"]
    assert numbers(state, "Broadsword") == (6 + 3 + 2, 18 + 3 + 1, 5)


def test_broadsword_3_is_level_2_with_other_swords_and_categories_and_nothing_with_a_knife():
    others = thing("Arming sword"), thing("Axe", skill="weapon_axe")
    state = armed("Sword 3", BROADSWORD, *others, thing("Dirk", skill="weapon_knife"))
    assert numbers(state, "Arming sword") == numbers(state, "Axe") == (8, 20, 6)
    assert numbers(state, "Dirk") == (6, 18, 6)


def test_another_normal_weapon_costs_a_point():
    state = armed("Sword 3", BROADSWORD, RAPIER).but(points=1)
    state = decide(state, "normal:rapier", "")
    assert (numbers(state, "Rapier")[0], numbers(state, "Broadsword")[0]) == (9, 6 + 2 + 2)
    assert state.points == 0
    assert SYSTEM.sheet(state).operation("normal:rapier") is None


def test_weapon_and_shield_gives_defense_only_with_the_shield():
    state = armed("Weapon and Shield 3", BROADSWORD, BUCKLER)
    assert numbers(state, "Broadsword and Buckler") == (6 + 3 + 2 - 1, 18 + 6 + 1 + 2, 5)
    assert numbers(state, "Broadsword") == (6 + 3 + 2, 18 + 1, 5)


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    state = armed("", BROADSWORD, thing("Pike", skill="weapon_polearm", grip="two"), BUCKLER)
    assert "Pike and Buckler" not in [one.name for one in SYSTEM.sheet(state).fighting.ways]


def test_the_second_of_two_weapons_parries():
    dagger = thing("Dagger", skill="weapon_knife", grip="off", attack=5, defense=1)
    state = armed("Two Weapons 2", BROADSWORD, dagger)
    assert numbers(state, "Broadsword and Dagger") == (6 + 2 + 2, 18 + 2 + 1 + 4 + 1, 6 + 2 - 1)


def test_close_combat_is_figured_from_might():
    assert numbers(armed("Close Combat 2", constitution=20), "Grappling") == (10, 22, 8)


def test_imperial_swordsmanship_3_adds_4_to_speed_with_a_quick_sword_only():
    state = armed("Imperial Swordsmanship 3", RAPIER, BROADSWORD, dexterity=20)
    assert numbers(state, "Rapier", "Imperial") == (8 + 4, 20 + 4, 6 + 4 + 4)
    assert way(state, "Broadsword").style == "Untrained"


def test_the_postures_of_a_dragoon():
    state = armed("Imperial Two Weapons 4", thing("Tegir", attack=2, defense=1, initiative=4))
    assert numbers(state, "Tegir attack") == (14, 25, 16)
    assert numbers(state, "Tegir, noli parrying") == (14 - 1, 25 + 6, 16)
    assert numbers(state, "Noli after the Tegir") == (6 + 6 + 1, 25, 6 + 6 + 2)
    assert numbers(state, "Noli alone") == (6 + 4 + 1, 18 + 4, 6 + 4 + 2)
    assert str(way(state, "Noli alone").damage) == "d8+2"
    assert way(state, "Noli after the Tegir").notes[0].startswith("2 Exhaustion")
    for posture in ("Tegir, noli parrying", "Noli alone"):
        assert way(state, posture).notes[0].startswith("1 Exhaustion")


def test_a_missile_attack_is_the_rating_of_the_skill_for_that_weapon():
    knives = thing("Throwing knife", "missile", skill="thrown_weapon", attack=1)
    rock = thing("Rock", "missile", skill="thrown_weapon")
    state = armed("Thrown Weapon (Knife) 3", knives, rock, traits="Squeamish")
    assert numbers(state, "Throwing knife") == (6 + 6 + 1 - 1, 18, 5)
    assert numbers(state, "Rock")[0] == 6 - 2 - 1


def test_one_eye_counts_once_and_only_at_range():
    state = armed("Archery 0", traits="Blind in One Eye")
    assert {there["attack"].total for there in way(state, "Bow").when.values()} == {-4, 2, -2}
    assert list(way(state, "Punch").when) == [MOUNTED]


@pytest.mark.parametrize(
    ("skills", "shift"),
    [("", -10), ("Horsemanship 5", 0), ("Horsemanship 6", 2), ("Horsemanship 9", 4)],
)
def test_fighting_from_horseback(skills, shift):
    assert totals(way(armed(skills), "Punch").when[MOUNTED]) == (6 + shift, 18 + shift, 6 + shift)


@pytest.mark.parametrize("subject", ["Broadsword", "Sword"])
def test_weaponmaster_4_adds_2_damage_and_eases_criticals_with_one_weapon(subject):
    state = armed(f"Weaponmaster ({subject}) 4", BROADSWORD, thing("Shortsword", damage="d6"))
    mastered = way(state, "Broadsword")
    assert (str(mastered.damage), mastered.notes) == ("d10+3", ("Criticals by 8 and 28",))
    assert str(way(state, "Shortsword").damage) == "d6"


def test_an_unarmed_style_brings_its_easy_aim_to_bare_hands_only():
    state = armed("Jonasism 3", BROADSWORD)
    assert numbers(state, "Jonasism") == (9, 21, 6)
    assert "Easy Aim 3" in way(state, "Jonasism").notes
    assert way(state, "Broadsword").notes == ()


@pytest.mark.parametrize(
    ("level", "expected", "rounds"),
    [(0, (3, 17, 1), 80), (1, (4, 17, 2), 64), (4, (5, 18, 5), 16)],
)
def test_wearing_armor_eases_penalties_and_donning_but_not_the_weight(level, expected, rounds):
    state = armed(f"Wearing Armor {level}", MAIL)
    assert numbers(state, "Punch") == expected
    assert f"{rounds} rounds to put on" in SYSTEM.sheet(state).item_notes["heavychainmail"]
    assert [stat(state, name) for name in ("TM", "Sprinting", "Exhaustion")] == [10, 30, 9]


@pytest.mark.parametrize(("make", "time"), [("soft", "15 rounds"), ("plate", "15 minutes")])
def test_other_armour_is_donned_by_its_bashing_protection(make, time):
    state = armed("", thing("Suit", "armour", make=make, bashing=3, slashing=9))
    assert time in SYSTEM.sheet(state).item_notes["suit"]


def test_what_is_put_away_counts_for_nothing():
    state = armed("", *(item.but(stowed=True) for item in (MAIL, BUCKLER, BROADSWORD)))
    [punch] = SYSTEM.sheet(state).fighting.ways
    assert (totals(punch.numbers), stat(state, "TM")) == ((6, 18, 6), 12)


def test_a_general_minus_reaches_every_combat_number():
    wound = Condition(name="Wound", effects=(Effect(targets=("roll:*",), amount=-2),))
    state = armed("Archery 0").put("conditions", "wound", wound)
    assert numbers(state, "Punch") == numbers(state, "Bow") == (4, 16, 4)


def test_no_two_ways_share_a_key():
    skills = "Honan 4, Imperial Two Weapons 1, Imperial Swordsmanship 1, Two Weapons 1, Shoito 1"
    state = armed(skills, RAPIER, RAPIER.but(note="Spare"), BUCKLER, thing("Punch"))
    keys = [one.key for one in SYSTEM.sheet(state).fighting.ways]
    assert len(keys) == len(set(keys))


def test_a_skill_named_for_a_category_skips_weapons_that_only_share_its_letters():
    crossbow = thing("Crossbow", "missile", skill="crossbow")
    hatchet = thing("Throwing axe", "missile", skill="thrown_weapon")
    poleaxe = thing("Poleaxe", skill="weapon_polearm")
    state = armed("Easy Aim (Bow) 2, Weaponmaster (Axe) 4", crossbow, poleaxe, hatchet)
    assert way(state, "Crossbow").notes == way(state, "Poleaxe").notes == ()
    assert way(state, "Throwing axe").notes == ("Criticals by 8 and 28",)
