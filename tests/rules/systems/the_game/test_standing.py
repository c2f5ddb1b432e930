import pytest

from rules.checks.rolls import Actor
from rules.errors import Refusal
from tests.rules.systems.the_game.support import GAME, Hero


def aligned(lawfulness, ethics, *, by_dm=False):
    hero = Hero()
    hero.do("alignment", by_dm=by_dm, lawfulness=lawfulness, ethics=ethics)
    return hero


@pytest.mark.parametrize(
    ("lawfulness", "ethics", "title"),
    [
        (3, 7, "Chaotic Ethical"),
        (4, 6, "Neutral"),
        (7, 3, "Lawful Unethical"),
        (9, 4, "Lawful Neutral"),
    ],
)
def test_each_aspect_has_three_bands(lawfulness, ethics, title):
    assert aligned(lawfulness, ethics).line("Alignment").shown == title


def test_only_the_dm_gives_a_corner_and_nobody_an_edge():
    assert "Special Alignment" in aligned(10, 0, by_dm=True).line("Alignment").note
    with pytest.raises(Refusal, match="Only a DM"):
        aligned(10, 0)
    with pytest.raises(Refusal, match="from 1 to 9") as refused:
        aligned(5, 0, by_dm=True)
    assert refused.value.field == "ethics"


def test_the_party_is_warned_of_a_spread_above_five():
    heroes = {"Ada": aligned(2, 2), "Bo": aligned(8, 7), "Cy": aligned(5, 5), "Di": Hero()}
    party = [Actor(name, hero.state) for name, hero in heroes.items()]
    panel = next(panel for panel in GAME.party_panels(party) if panel.key == "standing")
    law, ethics = panel.lines[:2]
    assert (law.shown, law.alarming, ethics.shown, ethics.alarming) == ("6", True, "5", False)
    assert "From Ada at 2 to Bo at 8" in law.note


def test_a_new_character_needs_an_alignment_and_an_epithet_and_both_have_usual_answers():
    hero = Hero()
    assert len(GAME.faults(hero.state)) == 2
    hero.do("alignment")
    hero.do("epithet")
    assert GAME.faults(hero.state) == []


def test_ten_social_levels_fall_into_six_classes():
    hero, classes = Hero(), []
    for level in range(1, 11):
        hero.do("social-level", by_dm=True, level=str(level))
        classes.append(hero.line("Social Level").note)
    doubled = ["Bondsman", "Freeman", "Landed Gentry", "Lower Nobility"]
    assert classes == [*(name for name in doubled for _ in range(2)), "Upper Nobility", "Royalty"]


@pytest.mark.parametrize(
    ("level", "shown", "note"),
    [(2, "3", "Freeman"), (3, "3", "Freeman, enlightened by a career"), (5, "4", "Freeman")],
)
def test_a_craft_advances_a_freeman(level, shown, note):
    line = Hero(skills={"Craft (Smith)": level}).line("Social Level")
    assert (line.shown, line.note) == (shown, note)


def test_mastery_frees_no_bondsman():
    hero = Hero(skills={"Craft (Smith)": 5})
    hero.do("social-level", by_dm=True, level="2")
    assert hero.line("Social Level").shown == "2"


def test_those_in_attendance_cannot_outnumber_charisma():
    hero = Hero(charisma=2)
    hero.do("henchman", name="Ann")
    hero.do("henchman", name="Bo")
    with pytest.raises(Refusal, match="Charisma allows 2"):
        hero.do("henchman", name="Cy")
    hero.do("henchman", name="Cy", where="away")
    with pytest.raises(Refusal, match="Charisma allows 2"):
        hero.do("retainer:cy", where="here")
    hero.do("retainer:ann", where="gone")
    hero.do("retainer:cy", where="here")
    assert hero.line("In attendance").shown == "2 of 2"


def test_two_retainers_cannot_share_a_name():
    hero = Hero()
    hero.do("henchman", name="Ann")
    with pytest.raises(Refusal, match="already on the sheet"):
        hero.do("henchman", name="ANN")


def test_followers_need_renown_and_those_who_leave_still_count():
    assert Hero(renown={"the Bold": 0}).sheet.operation("follower") is None
    hero = Hero(charisma=2, renown={"the Bold": 1})
    for name in ("ann", "bo"):
        hero.do("follower", by_dm=True, name=name)
        hero.do(f"retainer:{name}", where="gone")
    assert hero.sheet.operation("follower") is None


def test_only_a_henchman_whom_the_dm_hires_is_above_the_best_skill():
    hero = Hero(skills={"Hunting": 2}, renown={"the Bold": 1})
    for operation, by_dm in [("henchman", False), ("follower", True)]:
        with pytest.raises(Refusal, match="best skill, level 2"):
            hero.do(operation, by_dm=by_dm, name="Ann", level=3)
    hero.do("henchman", by_dm=True, name="Ann", level=3)
    hero.do("retainer:ann", where="away")
    with pytest.raises(Refusal, match="best skill, level 2"):
        hero.do("retainer:ann", by_dm=True, follows=True)


def test_the_dm_makes_a_follower_of_a_henchman():
    hero = Hero(renown={"the Bold": 1})
    hero.do("henchman", name="Ann")
    with pytest.raises(Refusal, match="Only a DM"):
        hero.do("retainer:ann", follows=True)
    hero.do("retainer:ann", by_dm=True, follows=True)
    assert "1 of 10" in hero.line("In attendance").note


@pytest.mark.parametrize(("points", "days"), [(0, []), (1, [30, 60, 90])])
def test_someone_of_renown_may_attract_a_follower_every_thirty_days(points, days):
    happenings = Hero(renown={"the Bold": points}).live(100)
    assert [h.day for h in happenings if h.kind == "followers"] == days


def test_a_special_alignment_lapses_in_a_week_unless_the_dm_makes_it_last():
    mortal, god = aligned(10, 0, by_dm=True), aligned(10, 0, by_dm=True)
    god.do("alignment-days", by_dm=True, days=None)
    assert (mortal.live(6), god.live(99)) == ([], [])
    mortal.do("alignment", by_dm=True)
    assert "with 1 day left" in mortal.line("Alignment").note
    assert [happening.day for happening in mortal.live(9)] == [7]
    assert mortal.state == aligned(9, 1).state
    assert god.line("Alignment").note == "Lawfulness 10, Ethics 0. A Special Alignment."
