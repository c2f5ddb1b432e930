import pytest

from rules.errors import Refusal
from tests.rules.systems.the_game.support import Hero, house


@pytest.mark.parametrize(
    ("points", "level"),
    [(0, 0), (1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (54, 9), (55, 10), (99, 10)],
)
def test_each_renown_level_costs_one_more_than_the_last_up_to_ten(points, level):
    assert Hero(renown={"the Bold": points}).line("the Bold").shown == f"Level {level}"


def test_an_epithet_can_be_changed_only_until_it_has_renown():
    hero = Hero()
    hero.do("epithet", name="the Bald")
    hero.do("epithet", name="the Bold")
    hero.do("renown", by_dm=True, points=2)
    assert hero.sheet.operation("epithet") is None
    with pytest.raises(Refusal, match="already on the sheet"):
        hero.do("new-epithet", name="The Bold!")
    hero.do("new-epithet", name="the Wise")
    assert hero.renown == {"the Bold": 2, "the Wise": 0}


def test_the_dm_awards_renown_to_a_new_epithet_and_takes_back_no_more_than_there_is():
    hero = Hero(renown={"the Bold": 1})
    hero.do("renown", by_dm=True, points=3, name="the Coward")
    hero.do("renown", by_dm=True, points=-1, name="THE COWARD")
    with pytest.raises(Refusal, match="only 1 Renown Point"):
        hero.do("renown", by_dm=True, points=-2, epithet="thebold")
    with pytest.raises(Refusal, match="a letter or a digit"):
        hero.do("renown", by_dm=True, name="?!")
    assert hero.renown == {"the Bold": 1, "the Coward": 2}


def test_merging_adds_points_and_discarding_loses_them():
    hero = Hero(renown={"A": 3, "B": 3, "C": 9})
    with pytest.raises(Refusal, match="into itself"):
        hero.do("merge-epithets", by_dm=True, epithet="a", into="a")
    hero.do("merge-epithets", by_dm=True, epithet="a", into="b")
    hero.do("merge-epithets", by_dm=True, epithet="c", into="no-one")
    assert (hero.renown, hero.line("B").shown) == ({"B": 6}, "Level 3")


@pytest.mark.parametrize(("answer", "points", "xp"), [("approve", 4, 1), ("decline", 9, 0)])
def test_five_renown_points_become_one_xp_if_the_dm_approves(answer, points, xp):
    hero = Hero(renown={"Monk": 9})
    with pytest.raises(Refusal, match="enough for 1 XP"):
        hero.do("convert-renown", xp=2)
    hero.do("convert-renown", xp=1)
    assert (hero.renown, hero.state.points) == ({"Monk": 9}, 0)
    hero.do("answer:monk", by_dm=True, answer=answer)
    assert (hero.renown, hero.state.points) == ({"Monk": points}, xp)
    assert hero.sheet.operation("answer:monk") is None


def test_a_request_cannot_be_approved_once_the_renown_is_gone():
    hero = Hero(renown={"Monk": 5})
    hero.do("convert-renown")
    hero.do("renown", by_dm=True, points=-1)
    with pytest.raises(Refusal, match="only 4 Renown Points"):
        hero.do("answer:monk", by_dm=True)


def test_a_renown_check_takes_the_level_and_the_circumstances_but_no_ailment():
    hero = Hero(renown={"Monk": 6})
    hero.suffer("Drunk", "roll:*", -2)
    assert hero.score("renown:monk") == 13
    far = {"renown_distance": "week", "renown_time": "months", "renown_population": "village"}
    assert hero.score("renown:monk", modifier=1, **far) == 13 - 5 - 2 + 2 + 1
    outcome = hero.roll("renown:monk", 20)
    assert (outcome.headline, outcome.result, bool(outcome.difference)) == (
        "Not known",
        "failure",
        False,
    )


def test_there_is_no_check_at_level_zero():
    with pytest.raises(Refusal, match="Nobody has heard"):
        Hero(renown={"Monk": 0}).check("renown:monk")


@pytest.mark.parametrize(("switch", "headline"), [(False, "Not known"), (True, "Recognised")])
def test_the_dm_decides_whether_a_natural_one_is_always_recognised(switch, headline):
    hero = Hero(house(recognised_on_one=switch), renown={"Monk": 1})
    assert hero.roll("renown:monk", 1, modifier=-30).headline == headline
    assert hero.roll("renown:monk", 2, modifier=-30).headline == "Not known"


def test_local_renown_counts_only_in_its_place_and_until_it_is_forgotten():
    hero = Hero(renown={"Monk": 3, "Nobody": 0})
    hero.do("local-renown", by_dm=True, name="Wanted in York", levels=2, days=3)
    there = {"local_wantedinyork": True}
    assert (hero.score("renown:monk"), hero.score("renown:monk", **there)) == (12, 14)
    assert hero.score("renown:nobody", **there) == 12
    with pytest.raises(Refusal, match="Nobody here"):
        hero.check("renown:nobody")
    assert [(h.day, h.text) for h in hero.live(5)] == [(3, "“Wanted in York” is forgotten")]
    assert hero.score("renown:monk", **there) == 12


def test_local_renown_without_days_lasts_until_the_dm_ends_it():
    hero = Hero()
    hero.do("local-renown", by_dm=True, name="Medal", days=None)
    with pytest.raises(Refusal, match="already on the sheet"):
        hero.do("local-renown", by_dm=True, name="MEDAL")
    hero.live(400)
    assert hero.line("Medal").shown == "+1"
    hero.do("local-renown:medal", by_dm=True, levels=0)
    assert hero.state == Hero().state
