"""Each skill's situations and result, with the text's examples."""

import pytest

from rules.errors import Refusal
from tests.rules.systems.percentile.support import GAME, after, check, done, rolled, someone


@pytest.mark.parametrize(
    ("skill", "answers", "change"),
    [
        ("climb", {}, -5),
        ("climb", {"slope": "steep", "slippery": True}, -30),
        ("climb", {"slope": "sheer", "handholds": True}, 0),
        ("fishing", {"stocks": -30}, -30),
        ("fishing", {"method": "net", "area": 12}, 12),
        ("fishing", {"method": "net", "area": 200}, 30),
        ("fishing", {"method": "hook", "area": 12}, 0),
        ("fishing", {"method": "unarmed_combat"}, -30),
        ("fishing", {"method": "melee_weapons"}, -20),
        ("fishing", {"method": "missile_weapons"}, -10),
        ("hunting", {"method": "unarmed_combat", "stocks": 20}, -10),
        ("hunting", {"method": "melee_weapons"}, -15),
        ("hunting", {"method": "missile_weapons"}, 0),
        ("lock_picking", {"lock": 15, "improvised": True}, -45),
        ("navigation", {"landmarks": True, "compass": True, "astrolabe": True}, 50),
        ("perception", {"concealment": 28}, -28),
        ("perception", {"concealment": -28}, -28),
        ("ride", {"faster": True}, 0),
        ("ride", {"terrain": "treacherous"}, -10),
        ("ride", {"terrain": "dangerous", "faster": True}, -45),
        ("ride", {"terrain": "very_dangerous"}, -40),
        ("stealth", {"movement": "still", "light": "dark"}, 30),
        ("stealth", {"movement": "slow", "light": "lit", "silent": True}, -25),
        ("stealth", {"noise": 15}, 15),
        ("herbalism", {"library": 20, "obscurity": 5}, 15),
        ("herbalism", {"obscurity": 50}, -50),
        ("torture", {"tools": 10}, 10),
    ],
)
def test_situations_change_the_chance(skill, answers, change):
    assert check(someone(), skill, **answers).rating.total == change


def test_the_text_bounds_what_the_dm_may_add_for_game_and_noise():
    def reach(skill, key):
        asked = GAME.offer(someone(), f"skill:{skill}", opposed=False).inputs
        return next((q.low, q.high) for q in asked if q.key == key)

    assert (reach("hunting", "stocks"), reach("stealth", "noise")) == ((-30, 20), (0, 15))


def test_a_fall_is_stopped_at_half_the_skill_and_then_the_modifiers():
    climber = someone("Climb 45", agility_modifier=4)
    slipped = rolled(check(climber, "climb", slope="steep"), 40)
    assert (slipped.headline, slipped.retry) == ("Falling", "Try to stop after 10 feet")
    second = check(climber, "climb", number=3, slope="steep")
    assert second.rating.total == 22 + 4 - 10
    assert rolled(second, 3).headline == "Stopped after 20 feet"
    assert check(climber, "climb", slope="steep", falling=True).rating.total == 16


def test_a_jump_divides_its_margin():
    jumper = someone("Jump 50")
    assert rolled(check(jumper, "jump"), 20).headline == "10 ft far, 3 ft high"
    assert (
        rolled(check(jumper, "jump", start="standing"), 20).headline == "5 ft far, 1 ft 6 in high"
    )


def test_a_hunt_is_helped_by_the_bow_and_by_cover_and_feeds_by_tens():
    hunter = someone("Hunting 34, Missile Weapons (Bows) 40, Stealth 30")
    outcome = rolled(check(hunter, "hunting", cover=True), 25, 20, 20)
    assert outcome.headline == "3 meals of meat"  # 34 + 15 + 10 − 20 = 39
    fed = after(hunter, outcome.difference)
    fed = after(fed, rolled(check(fed, "hunting"), 99, 24).difference)
    assert [(item.name, item.quantity) for item in fed.state.items.values()] == [
        ("Meal of meat", 4)
    ]
    assert rolled(check(hunter, "hunting"), 99, 25).headline == "Too little for a meal"


def test_hunting_starts_with_a_weapon_that_the_hunter_knows():
    assert "Polearm" in check(someone("Melee Weapons (Polearm) 20"), "hunting").terms


BRUTUS = someone("Negotiation 15", "Brutus")


@pytest.mark.parametrize(
    ("faces", "selling", "headline", "offers"),
    [
        ((2, 22), False, "10% in your favour", "10 for 9 gold, or 11 for 10 gold"),
        ((2, 22), True, "10% in your favour", "10 for 11 gold, or 9 for 10 gold"),
        ((80, 20), False, "5% in their favour", "10 for 10.50 gold, or 9.5 for 10 gold"),
        ((80, 20), True, "5% in their favour", "10 for 9.50 gold, or 10.5 for 10 gold"),
    ],
)
def test_brutus_haggles_for_rations(faces, selling, headline, offers):
    test = check(BRUTUS, "negotiation", 25, price=10, quantity=10, selling=selling)
    outcome = rolled(test, *faces)
    assert outcome.headline == headline
    assert outcome.consequences == (f"{offers}, as the winner chooses.",)
    assert set(outcome.telling) == {headline, *outcome.consequences}


def test_haggling_leaves_the_price_on_a_tie_and_halves_it_at_most():
    assert rolled(check(BRUTUS, "negotiation", 25), 5, 15).headline == "The price stands"
    best = rolled(check(BRUTUS, "negotiation", 25, price=10, modifier=80), 1, 99)
    assert best.consequences[0].startswith("1 for 5 gold")


def test_nicolia_hides_from_the_guards():
    nicolia, guard = someone("Stealth 40"), someone("Perception 50", "Guard")
    alley = {"movement": "still", "light": "dark"}
    assert "Perception at −28" in rolled(check(nicolia, "stealth", **alley), 42).consequences[0]
    test = check(nicolia, "stealth", guard, **alley)
    assert [rolled(test, 42, face).headline for face in (22, 23)] == ["Noticed", "Unnoticed"]
    assert rolled(test, 42, 23).stages[1].note.endswith("takes 28 off Perception, leaving 22.")


def test_neither_sides_throw_shows_the_others_margin():
    sneak, guard = someone("Stealth 40"), someone("Perception 50", "Guard")
    for test in (check(sneak, "stealth", guard), check(guard, "perception", sneak)):
        stages = rolled(test, 10, 12).stages
        assert {throw.under.total for stage in stages for throw in stage.throws} == {40, 50}


@pytest.mark.parametrize(("face", "detail"), [(61, "vague"), (60, "clear"), (20, "every detail")])
def test_perceptions_margin_says_how_much_is_noticed(face, detail):
    assert detail in rolled(check(someone("Perception 70"), "perception"), face).consequences[0]


@pytest.mark.parametrize(
    ("faces", "headline"),
    [
        ((20, 11), "Taken, and unnoticed"),
        ((20, 10), "Taken, and noticed"),
        ((41, 30), "Nothing taken, and noticed"),
        ((41, 31), "Nothing taken, and unnoticed"),
    ],
)
def test_a_pickpockets_victim_always_looks(faces, headline):
    assert (
        rolled(check(someone("Pick Pockets 40"), "pick_pockets", 30), *faces).headline == headline
    )


@pytest.mark.parametrize("skill", ["Acting", "Disguise"])
def test_the_queens_guards_resist_at_15_more_and_need_the_higher_margin(skill):
    guard = someone(name="Guard", intelligence=30)
    test = check(someone(f"{skill} 40"), skill.lower(), guard, knowledge=10, suspicion=5)
    assert rolled(test, 20, 25).stages[1].throws[0].under.total == 45
    assert [rolled(test, 20, face).headline for face in (25, 24)] == ["Fooled", "Seen through"]


@pytest.mark.parametrize(
    ("skill", "headlines"),
    [("Seduction", ["Seduced", "Unmoved"]), ("Torture", ["Unbearable", "Endured"])],
)
def test_willpower_resists(skill, headlines):
    test = check(someone(f"{skill} 40"), skill.lower(), someone(name="Brutus", willpower=60))
    assert [rolled(test, 20, face).headline for face in (41, 40)] == headlines
    assert rolled(test, 41).headline == headlines[1]


def test_dance_and_seduction_help_each_other_but_only_one_step_deep():
    both = {"help_dance": True, "help_seduction": True}
    dancer = someone("Dance 30, Seduction 40")
    assert len(rolled(check(dancer, "dance", **both), 10, 10).stages) == 2
    assert rolled(check(dancer, "seduction", 0, **both), 10, 55, 50).headline == "Seduced"


@pytest.mark.parametrize("limbs", [1, 2, 3])
def test_a_juggler_keeps_up_one_more_than_the_limbs(limbs):
    outcome = rolled(check(someone("Juggling 40"), "juggling", limbs=limbs), 10)
    assert outcome.consequences[0].startswith(f"{limbs + 1} objects")


@pytest.mark.parametrize(
    ("skill", "answers", "told"),
    [
        ("Poetry", {"worth": 40}, "worth 25% more: 50 gold in place of 40 gold."),
        ("Swim", {"rate": 10}, "25% faster for one turn: 12 in place of 10."),
        ("Leadership", {"morale": 40}, "rises by 25, to 65. The group has +2 on combat rolls"),
    ],
)
def test_a_margin_of_25(skill, answers, told):
    outcome = rolled(check(someone(f"{skill} 45"), skill.lower(), **answers), 20)
    assert told in " ".join(outcome.consequences)


def test_every_ten_of_an_interrogators_lead_is_an_answer():
    test = check(someone("Interrogation 60, Torture 30"), "interrogation", 40, help_torture=True)
    assert rolled(test, 10, 31, 20).headline == "2 true answers"  # 49 against 20
    assert rolled(test, 90, 31, 20).headline == "No answers"


def test_a_subject_who_rolls_05_is_closed_to_everyone_until_the_dm_reopens_it():
    asker, spy = someone("Interrogation 99"), someone(name="Spy")
    outcome = rolled(check(asker, "interrogation", spy), 1, 5)
    assert (outcome.result, outcome.headline) == ("failure", "Closed up")
    spy = after(spy, outcome.theirs)
    with pytest.raises(Refusal, match="Spy will say no more"):
        check(BRUTUS, "interrogation", spy)
    assert GAME.sheet(spy.state).operation("reopen-own").dm_only
    assert check(asker, "interrogation", done(spy, "reopen-own")).odds().success


def test_a_stranger_who_closes_up_is_remembered_by_name():
    asker = someone("Interrogation 30")
    asker = after(
        asker, rolled(check(asker, "interrogation", 40, subject="Old Tam"), 90, 2).difference
    )
    with pytest.raises(Refusal, match="no more"):
        check(asker, "interrogation", 40, subject="old  tam")
    assert not rolled(check(asker, "interrogation", 40, subject="!"), 90, 2).difference


def test_a_lore_margin_buys_answers():
    scholar = someone("Herbalism 50")
    outcome = rolled(check(scholar, "herbalism", library=20, buying=True), 10)
    assert outcome.headline == "60 points for answers"
    scholar = done(after(scholar, outcome.difference), "answer-herbalism", price=50)
    with pytest.raises(Refusal, match="from 1 to 10"):
        done(scholar, "answer-herbalism", price=11)
    assert not done(scholar, "answer-herbalism", price=10).state.memos
    with pytest.raises(Refusal, match="no obscurity"):
        check(scholar, "herbalism", buying=True, obscurity=5)


def test_what_is_left_of_a_lore_margin_can_be_let_go():
    scholar = someone("Heraldry 50")
    scholar = after(scholar, rolled(check(scholar, "heraldry", buying=True), 10).difference)
    assert scholar.state.memos
    assert not done(scholar, "end-research").state.memos
