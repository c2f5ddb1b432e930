from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from characters.models import Character
from characters.points import services
from rules.character.state import MAX_POINTS
from rules.errors import Refusal
from tests.characters.pages import campaign_url, fresh, standing, url, visit
from tests.factories import make_character
from tests.rules.support import BOOK


def balances():
    return {character.name: character.state.points for character in Character.objects.all()}


def test_an_award_goes_to_the_party_unless_the_dm_chooses(table, lira):
    make_character(table.other, "Oren")
    make_character(table.other, "Pell", approved=False)
    harl = make_character(table.dm, "Harl")
    visit(table.dm, campaign_url("characters:award", table)).send(points=5, reason="The ferry")
    assert balances() == {"Lira": 25, "Oren": 5, "Pell": 0, "Harl": 0}
    alone = campaign_url("characters:award", table, character=harl.pk)
    visit(table.dm, alone).send(points=2, reason="Villainy")
    assert balances() == {"Lira": 25, "Oren": 5, "Pell": 0, "Harl": 2}


@pytest.mark.parametrize(
    ("field", "typed"), [("points", "0"), ("points", "1.5"), ("reason", ""), ("characters", None)]
)
def test_a_bad_award_is_explained_beside_its_field(table, lira, field, typed):
    typed = {"points": "5", "reason": "The ferry", field: typed}
    page = visit(table.dm, campaign_url("characters:award", table)).send(**typed)
    assert list(page.errors) == [field]
    assert typed.items() <= page.values.items()
    assert balances() == {"Lira": 20}


def test_an_award_that_one_character_cannot_hold_goes_to_nobody(table, lira):
    make_character(table.other, "Oren", points=MAX_POINTS)
    page = visit(table.dm, campaign_url("characters:award", table)).send(points=1, reason="More")
    assert "Oren can hold at most" in page.errors["points"]
    assert balances()["Lira"] == 20


@pytest.mark.parametrize(
    ("points", "after", "summary"),
    [
        (4, (2, 4, 16), "Paid towards level 3 of Singing"),
        (6, (3, 0, 14), "Raised Singing to level 3"),
        (15, (4, 1, 5), "Raised Singing to level 4"),
    ],
)
def test_a_level_costs_difficulty_times_level(table, lira, points, after, summary):
    assert summary in visit(table.player, url("spend", lira, "singing")).send(points=points).text
    assert standing(lira, "singing") == after


def test_after_a_part_payment_only_the_rest_is_asked(table, lira):
    visit(table.player, url("spend", lira, "singing")).send(points=4)
    page = visit(table.player, url("spend", lira, "singing"))
    assert page.values["points"] == "2"
    page.send()
    assert standing(lira, "singing") == (3, 0, 14)


@pytest.mark.parametrize(("points", "message"), [("21", "has only 20"), ("0", "1"), ("x", "whole")])
def test_a_bad_amount_buys_nothing(table, lira, points, message):
    page = visit(table.player, url("spend", lira, "singing")).send(points=points)
    assert message in page.errors["points"]
    assert page.values["points"] == points
    assert fresh(lira).state == lira.state


def test_a_stale_price_buys_nothing_and_the_new_one_is_shown(table, lira):
    stale = visit(table.player, url("spend", lira, "singing"))
    visit(table.dm, url("correct", lira)).send(skills="Singing 4", reason="NotationError")
    requoted = stale.send()
    assert "level 5 of Singing now takes 10" in requoted.text
    assert standing(lira, "singing") == (4, 0, 20)
    requoted.send(points=10)
    assert standing(lira, "singing") == (5, 0, 10)


def test_the_base_cost_comes_first(table, lira):
    assert "Learned Swimming" in visit(table.player, url("learn", lira, "swimming")).send().text
    assert standing(lira, "swimming") == (0, 0, 18)
    visit(table.player, url("learn", lira, "physicker")).send(points=5)
    assert standing(lira, "physicker") == (None, 5, 13)


def test_a_skill_stops_at_its_cap(table):
    keen = make_character(table.player, skills="Attentiveness 3", points=50)
    page = visit(table.player, url("spend", keen, "attentiveness")).send(points=17)
    assert "only 16 more" in page.errors["points"]
    page.send(points=16)
    assert standing(keen, "attentiveness") == (4, 0, 34)
    capped = visit(table.player, url("spend", keen, "attentiveness"))
    assert "stops at level 4" in capped.text
    assert capped.path not in capped.forms


def test_a_missing_prerequisite_is_named(table, lira):
    assert "Magickal Aptitude" in visit(table.player, url("learn", lira, "thaumaturgy")).text
    with pytest.raises(Refusal, match="Magickal Aptitude"):
        services.spend(
            table.player, uuid4(), character=lira, ref=BOOK.find_skill("Thaumaturgy"), points=8
        )


def test_each_instrument_is_a_skill_of_its_own(table, lira):
    for subject in ("Lute", "Viola / Fiðla (small)"):
        visit(table.player, url("learn", lira, "musician")).send(subject=subject)
    visit(table.player, url("spend", lira, "musician:violafiðlasmall")).send()
    assert standing(lira, "musician:lute") == (0, 0, 20 - 4 - 4 - 2)
    assert standing(lira, "musician:violafiðlasmall")[0] == 1


@pytest.mark.parametrize("subject", ["", "?!", "Lute (big"])
def test_an_instrument_must_be_named(table, lira, subject):
    page = visit(table.player, url("learn", lira, "musician")).send(subject=subject)
    assert list(page.errors) == ["subject"]
    assert fresh(lira).state == lira.state


def test_learning_an_instrument_again_quotes_its_next_level(table):
    bard = make_character(table.player, skills="Musician (Lute) 3", points=20)
    requoted = visit(table.player, url("learn", bard, "musician")).send(subject="lute")
    assert "level 4 of Musician (Lute) now takes 8" in requoted.text
    requoted.send(points=8)
    assert standing(bard, "musician:lute") == (4, 0, 12)


def test_paying_under_another_spelling_keeps_the_subject_as_it_was_written(table):
    guide = make_character(table.player, skills="City Knowledge (Port Émile) 0", points=5)
    visit(table.player, url("learn", guide, "city_knowledge")).send(subject="port emile").send()
    assert [line.ref.name for line in fresh(guide).sheet.skills] == ["City Knowledge (Port Émile)"]


def test_the_other_skills_are_those_not_on_the_sheet(table, lira):
    text = visit(table.player, url("other_skills", lira)).text
    assert "Learn Swimming for 2" in text
    assert "Try Swimming untrained at 4" in text
    assert "Try Musician" not in text
    assert "Learn Singing" not in text


def test_the_database_itself_refuses_an_overdraft(lira):
    with pytest.raises(IntegrityError), transaction.atomic():
        Character.objects.update(data={"points": -1})
