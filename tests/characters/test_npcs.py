"""NPCs made from a name and a few ratings."""

import pytest

from characters.models import Character
from rules.catalogue.schema import Effect
from rules.character.state import Condition
from rules.formats.ratings import read_ratings, write_ratings
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.rules.support import SYSTEM, character, line, opposed, rating, roll, stat

REUBEN = "Attentiveness 26 level 4\nWillpower 14, Attack: 12\nSword 3"


@pytest.fixture
def reuben(table):
    visit(table.dm, campaign_url("characters:quick_npc", table)).send(name="Reuben", ratings=REUBEN)
    return Character.objects.get(name="Reuben")


def test_what_is_typed_stands_and_the_rest_is_average(table, reuben):
    state = reuben.state
    assert (rating(state, "Attentiveness"), line(state, "Attentiveness").level) == (26, 4)
    assert [stat(state, name) for name in ("WP", "STR", "Fortitude")] == [14, 11, 6]
    sword = reuben.sheet.fighting.ways[0].numbers
    assert (sword["attack"].total, sword["defense"].total) == (12, 5 + 12 + 3)
    assert visit(table.dm, url("rolls:roll", reuben, "skill:attentiveness")).status == 200
    assert visit(table.player, url("sheet", reuben)).status == 404


def test_reuben_catches_garth(reuben):
    garth = character("Pick Pockets 3", dexterity=14)
    outcome = roll(opposed(garth, "Pick Pockets", reuben.state, difficulty=5), 9, 7, 11, 13)
    assert [throw.total for throw in outcome.stages[1].throws] == [37, 28]


def test_a_typed_number_has_skills_in_it_but_not_conditions():
    state = read_ratings(SYSTEM, "Defense 20, Combat Position level 5")
    dazed = Condition(name="Dazed", effects=(Effect(targets=("stat:defense",), amount=-3),))
    assert stat(state, "Defense") == 20
    assert stat(state.put("conditions", "dazed", dazed), "Defense") == 17


def test_a_rating_alone_implies_a_level():
    assert line(read_ratings(SYSTEM, "Climbing 13"), "Climbing").level == (13 - 5) // 2


def test_ratings_read_back_as_they_are_written():
    typed = f"{REUBEN}\nMusician (Lute 2) -3\nStrength 15\nStrength level 2\nSize 9\nBolt 14"
    state = read_ratings(SYSTEM, typed)
    assert read_ratings(SYSTEM, write_ratings(SYSTEM, state)) == state
    assert stat(state, "Strength") == 17


@pytest.mark.parametrize(
    "typed",
    [
        "Atentiveness 3",
        "Willpower",
        "Luck 0",
        "Luck 3 level 2",
        "Sword 9 level 2",
        "Attack 1000",
        "Attack 1.5",
        "Attack 3 Defense 4",
        "Climbing level 100",
        "Luck 3, luck 4",
    ],
)
def test_a_bad_line_is_explained_and_kept(table, typed):
    page = visit(table.dm, campaign_url("characters:quick_npc", table))
    page = page.send(name="Reuben", ratings=typed)
    assert (page.errors["ratings"][:7], page.values["ratings"]) == ("Line 1:", typed)
    assert not Character.objects.exists()


def test_ratings_are_changed_later_and_a_stale_form_shows_the_clash(table, reuben):
    stale = visit(table.dm, url("ratings", reuben))
    visit(table.dm, url("ratings", reuben)).send(ratings="Attack 15")
    assert (stat(fresh(reuben).state, "Attack"), fresh(reuben).state.skills) == (15, {})
    clash = stale.send(ratings="Attack 9")
    assert "As they now stand Attack 15" in clash.text
    clash.send()
    assert "Attack: rating 15 → rating 9" in visit(table.dm, url("history", reuben)).text
