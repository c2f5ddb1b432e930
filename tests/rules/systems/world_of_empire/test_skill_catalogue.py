"""World of Empire's skills, against the figures that its rulebook prints."""

import re

import pytest

from rules.expressions import formulas
from rules.systems import get_system

# By rating base: name, difficulty, base cost, and a star if it cannot be tried untrained.
PRINTED = {
    "acumen": (
        "Pillowing 2 0; Boating 2 2; Hunting 3 4; Seaman 3 2; Frozen Waste 3 3; "
        "Steppe/Veldt/Marsh 2 2; Tropical Jungle/Swamp 4 4; Rain Forest (Semitropical) 3 4; "
        "Temperate (Deciduous) Forest 3 3; Mountains 2 2; Eco-Active Semi-Desert 3 4; "
        "Dead Sandy Waste 4 0; Wilderness Stealth 4 4; Brewer 2 8*; Cook 2 2; Farmer 2 4; "
        "Fisherman 2 4; Potter 2 3; Tanner 2 4; Ambush 2 0; Attentiveness 4 2"
    ),
    "charm": "Acting 2 2; Animal Handler 3 4; Questioning 3 0; Sex Appeal 2 3; Persuasion 3 0",
    "coordination": "Horsemanship 3 1; Swimming 2 2",
    "dexterity / 2": "Archery 3 5; Flourish 2 2; Darts 2 0; Juggling 2 0; Pick Pockets 3 0",
    "eloquence": "Poetry 2 2; Courtly Graces 2 6*; Magistracy 3 7*; Stewardship 2 8; Lying 2 3",
    "fortitude": "Block Pain 4 6*",
    "fortune": "Chakal 2 4; Gambling 2 4; Familiar w/Undrground 2 6; Scrounging 2 1*",
    "initiative": "Combat Position 3 3; Missile Dodge 3 2*; Strike from Surprise 4 3",
    "insight": (
        "Storytelling 2 0; Tracking 2 2; Commerce 3 6; Recognize Value 2 2*; Tinker 2 2*; "
        "Physicker 4 12; Disguise 2 5; Lip Reading 4 2; Non-verbal Communication 4 0"
    ),
    "intelligence / 2": "Engineer 3 12*; Mathematics 2 3",
    "learning": "Scholar 4 12*; Theological Studies 2 8",
    "manipulation": (
        "Mountain Climbing 3 4; Armorer 3 10; Blacksmith 3 8; Weaponsmith 3 10; Climbing 2 0; "
        "Ropes 2 1"
    ),
    "precision": (
        "Weaponwise 5 6; Calligraphy 2 4; Drawing 2 3; Musician 2 4*; Painting 3 2; "
        "Woodcarving 2 2; Carpenter 3 4; Glassblower 3 6; Jeweler 3 8; Silversmith 3 8; "
        "Tailor 2 6; Chirurgeon 2 6; Scientist 4 6*; Pick Locks 3 3; Stealth 3 0; "
        "Strike from Behind 4 4; Traps 3 4; Grooming 2 2; Packing 2 2"
    ),
    "presence": "Singing 2 0; Leadership 3 0; Hypnotism 5 7*",
    "reasoning": (
        "Dragondance 3 3; Mimic 4 4; Naturalist 3 3; Navigation 3 3; Miller 3 4; "
        "Shipbuilder 3 12; Veterinarian 4 8; City Knowledge 1 1"
    ),
    "speed": (
        "Imperial Swordsmanship 6 4*; Imperial Two Weapons 7 8*; Quickdraw 2 1; Acrobat 2 2; "
        "Dancing 2 4; Sleight of Hand 2 0"
    ),
    None: (
        "Breath Control 4 6*; Close Combat 3 0; Easy Aim 4 3*; Jonasism 7 8*; Two Weapons 6 6*; "
        "Unarmed (Fist) 3 0; Weapon and Shield 5 4; Weaponmaster 4 2*; Wearing Armor 6 0; "
        "Marathon 3 0*; Sprint 4 0*; Weapon (Sword) 4 2; Weapon (Polearm) 4 2; Weapon (Axe) 4 2; "
        "Weapon (Mace) 4 2; Shoot Twice 4 2; Honan Fighting Style 7 10; Honan Archer 7 10"
    ),
}
# Spoken difficulty, written difficulty, base cost, highest level.
LANGUAGES = {
    "Riverish": (4, 4, 2, 4),
    "Durshi": (4, 4, 2, 4),
    "Sothark": (2, None, 0, 4),
    "Northark": (3, None, 6, 4),
    "Hiss-Snarl-Hiss": (5, None, 8, 4),
    "Imperial, High": (4, 4, 6, 5),
    "Imperial, Base": (2, None, 0, 3),
    "Giantish": (4, 5, 8, 4),
    "Wild Frodd": (4, None, 6, 4),
    "Ulvane": (3, None, 2, 4),
    "Romaine": (3, 4, 6, 4),
    "Sottle": (5, 5, 8, 5),
    "Samaqelian": (4, 4, 6, 5),
    "Ancient Samaqelian": (5, 5, 8, 5),
    "Squawk-Awk": (4, 4, 8, 4),
}
# Cost, difficulty.
DISCIPLINES = {
    "Armour": (5, 10),
    "Barrier": (5, 12),
    "Bolt": (6, 16),
    "Cleave": (8, 17),
    "Edge": (6, 14),
    "Guide": (4, 14),
    "Heal": (7, 11),
    "Increase Attack/Defense": (5, 25),
    "Perceive": (5, 14),
    "POW! Punch": (5, 12),
    "POW! Bash": (5, 14),
    "POW! Strike": (6, 15),
    "Project": (6, 14),
    "Sensitize/Return": (4, 13),
    "Shield": (5, 14),
    "Telepathy": (5, 14),
}
TRAINING = {
    "Agility": 2,
    "Endurance": 2,
    "Charisma": 3,
    "Strength": 2,
    "Constitution": 2,
    "Willpower": 4,
    "Dexterity": 2,
    "Intuition": 4,
}
ROWS = [(row, base) for base, rows in PRINTED.items() for row in rows.split("; ")]


@pytest.fixture(scope="module")
def book():
    return get_system("world-of-empire").rulebook


def find(book, name):
    """By name or alias, without the subject that `find_skill` would ask for."""
    named = (skill for skill in book.skills.values() if name in (skill.name, *skill.aliases))
    return next(named, None) or book.find_skill(name).skill


def tagged(book, tag):
    return {skill.name for skill in book.skills.values() if tag in skill.tags}


@pytest.mark.parametrize(("row", "base"), ROWS)
def test_a_listed_skill_has_its_printed_figures(book, row, base):
    name, difficulty, cost = row.removesuffix("*").rsplit(" ", 2)
    skill = find(book, name)
    assert (skill.difficulty, skill.base_cost) == (int(difficulty), int(cost))
    assert skill.trained_only == row.endswith("*")
    assert skill.rating_base == base


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_language_has_its_printed_figures_and_one_base_cost(book, name):
    spoken, written, cost, cap = LANGUAGES[name]
    speech = find(book, name)
    assert (speech.difficulty, speech.base_cost, speech.cap) == (spoken, cost, cap)
    if written is None:
        assert f"Literacy ({speech.name})" not in tagged(book, "literacy")
    else:
        literacy = find(book, f"Literacy ({name})")
        assert (literacy.difficulty, literacy.base_cost, literacy.cap) == (written, cost, cap)
        assert literacy.shares_base == speech.shares_base == speech.key


def test_the_sixteen_disciplines_have_their_printed_figures_and_no_levels(book):
    disciplines = [find(book, name) for name in tagged(book, "discipline")]
    assert {skill.name: (skill.base_cost, skill.difficulty) for skill in disciplines} == DISCIPLINES
    assert {(skill.rating_base, skill.cap) for skill in disciplines} == {("acumen", 0)}


@pytest.mark.parametrize("stat", TRAINING)
def test_personal_training_has_no_base_and_ten_levels(book, stat):
    skill = find(book, f"Personal Training ({stat})")
    assert (skill.difficulty, skill.base_cost, skill.cap) == (TRAINING[stat], 0, 10)
    assert skill.rating_base is None


def test_only_three_ordinary_skills_have_a_cap(book):
    families = {"language", "literacy", "discipline", "personal_training"}
    caps = {
        skill.name: skill.cap
        for skill in book.skills.values()
        if skill.cap is not None and families.isdisjoint(skill.tags)
    }
    assert caps == {"Attentiveness": 4, "Lip Reading": 4, "Wearing Armor": 4}


def test_only_the_reaction_skills_and_weaponwise_rise_by_one_a_level(book):
    reactions = {"Courtly Graces", "Leadership", "Persuasion", "Sex Appeal"}
    slow = {skill.name for skill in book.skills.values() if skill.per_level == 1}
    assert tagged(book, "reaction") == reactions
    assert slow == reactions | {"Weaponwise"}


def test_a_skill_that_the_rulebook_does_not_price_says_so(book):
    names = [row.rsplit(" ", 2)[0] for row, _ in ROWS] + [*LANGUAGES, *DISCIPLINES]
    printed = {find(book, name).name for name in names}
    printed |= tagged(book, "literacy") | tagged(book, "personal_training")
    assert {skill.name for skill in book.skills.values() if not skill.ruling} <= printed


@pytest.mark.parametrize(
    ("name", "level", "target", "amount"),
    [
        ("Combat Position", 3, "stat:defense", 2),
        ("Combat Position", 3, "stat:melee_initiative", 1),
        ("Horsemanship", 5, "stat:attack", 0),
        ("Horsemanship", 6, "stat:attack", 2),
        ("Horsemanship", 9, "stat:attack", 4),
        ("Imperial Swordsmanship", 3, "stat:defense", 4),
        ("Marathon", 3, "stat:daily_travel", 3),
        ("Sprint", 7, "stat:sprinting", 21),
        ("Traps", 2, "skill:attentiveness", 0),
        ("Traps", 5, "skill:attentiveness", 2),
        ("Non-verbal Communication", 7, "skill:lying", 1),
        ("Personal Training (Strength)", 4, "stat:strength", 4),
        ("Personal Training (Endurance)", 4, "stat:exhaustion", 4),
        ("Focus", 4, "tag:discipline", 8),
    ],
)
def test_a_skill_changes_another_number_by_its_level(book, name, level, target, amount):
    [effect] = [effect for effect in find(book, name).effects if target in effect.targets]
    assert formulas.evaluate(effect.amount, {"level": level}) == amount


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("Seduction", "Sex Appeal"),
        ("Math", "Mathematics"),
        ("Storyteller", "Storytelling"),
        ("Lie", "Lying"),
        ("Missile Deflection", "Missile Dodge"),
        ("Missile Weapon (Bow)", "Archery"),
        ("Sword", "Weapon (Sword)"),
        ("Spear/Halberd", "Weapon (Polearm)"),
        ("Short Sword & Buckler", "Weapon and Shield"),
        ("Martial Punch", "Unarmed (Fist)"),
        ("Combat Maneuvers", "Combat Position"),
        ("Non Verbal Communication", "Non-verbal Communication"),
        ("Survival, Rain Forest (Semitropical)", "Survival (Rain Forest)"),
        ("Honan Fighting Discipline", "Honan Fighting Style"),
        ("Tharkish", "Riverish"),
        ("Jeopard", "Hiss-Snarl-Hiss"),
    ],
)
def test_the_rulebooks_other_names_find_the_same_skill(book, alias, name):
    assert find(book, alias).name == name


def test_no_name_or_alias_belongs_to_two_skills(book):
    owners = {}
    for skill in book.skills.values():
        for name in (skill.name, *skill.aliases):
            assert owners.setdefault(re.sub(r"\W", "", name.lower()), skill.key) == skill.key, name
