from uuid import uuid4

import pytest

from characters.belongings.services import transfer
from tests.characters.pages import campaign_url, fresh, standing, url, visit
from tests.factories import make_character


@pytest.fixture
def correction(table, lira):
    """The DM's form, opened before whatever the test does."""
    return visit(table.dm, url("correct", lira))


def buy_singing(table, lira):
    visit(table.player, url("spend", lira, "singing")).send()


def test_the_dm_corrects_anything_and_the_history_says_why(table, lira, correction):
    correction.send(name="Lyra", stat_luck=15, traits="Lazy", money="-3", reason="NotationError")
    after = fresh(lira)
    assert (after.name, after.state.stats["luck"], after.state.money) == ("Lyra", 15, -300)
    assert after.state.items == lira.state.items
    history = visit(table.player, url("history", lira)).text
    for shown in ("Corrected: NotationError", "Luck: 12 → 15", "Added Lazy", "from Lira to Lyra"):
        assert shown in history


def test_a_correction_needs_a_reason(lira, correction):
    page = correction.send(stat_luck=15)
    assert (list(page.errors), page.values["stat_luck"]) == (["reason"], "15")
    assert fresh(lira).state == lira.state


def test_opening_and_saving_an_intricate_sheet_changes_nothing(table):
    skills = "Scholar (Law) 4\nScholar (Art) 2 +1\nRiverish 4\nLiteracy (Riverish) 1\n"
    sage = make_character(
        table.player,
        skills=skills + "Physicker untrained +5\nMusician (Lute) 0",
        traits="Very Good Voice\nGifted at Skill 3 (Musician (Lute))",
        money=1_000_000_05,
    )
    assert "Nothing on the sheet" in visit(table.dm, url("correct", sage)).send(reason="No").text


def test_a_correction_leaves_a_purchase_made_meanwhile_alone(table, lira, correction):
    buy_singing(table, lira)
    correction.send(skills="Climbing 4\nSinging 2", money="60", reason="Forgotten lessons")
    assert standing(lira, "singing") == (3, 0, 20 - 6)
    assert standing(lira, "climbing")[0] == 4


def test_a_clash_shows_what_the_other_person_did_and_waits_for_the_dm(table, lira, correction):
    buy_singing(table, lira)
    clash = correction.send(skills="Climbing 1\nSinging 7", reason="A master")
    assert "Singing: level 2 → level 3" in clash.text
    assert "Singing 7" in clash.values["skills"]
    assert standing(lira, "singing") == (3, 0, 14)
    clash.send(overwrite="on")
    assert standing(lira, "singing") == (7, 0, 14)


def test_the_dm_is_asked_about_points_and_money_that_were_spent_meanwhile(table, lira, correction):
    buy_singing(table, lira)
    transfer(table.player, uuid4(), character=lira, amount=-45_00, reason="A lute")
    clash = correction.send(points=15, money="30", reason="Miscounted")
    assert "Unspent skill points: 20 → 14; Money: $50 → $5" in clash.text
    assert (fresh(lira).state.points, fresh(lira).state.money) == (14, 5_00)
    clash.send(overwrite="on")
    assert (fresh(lira).state.points, fresh(lira).state.money) == (15, 30_00)


def test_agreeing_to_replace_one_change_does_not_replace_the_next(table, lira, correction):
    buy_singing(table, lira)
    clash = correction.send(points=15, reason="Miscounted")
    buy_singing(table, lira)
    again = clash.send(overwrite="on")
    assert ("20 → 6" in again.text, again.values["overwrite"]) == (True, None)
    again.send(points=20, stat_luck=3)
    assert (fresh(lira).state.points, fresh(lira).state.stats["luck"]) == (6, 3)


def test_typing_the_points_that_are_left_by_now_takes_nothing_twice(table, lira, correction):
    buy_singing(table, lira)
    assert "Saved." in correction.send(points=14, reason="Singing lessons").text
    assert standing(lira, "singing") == (3, 0, 14)


def test_two_new_names_clash(table, lira, correction):
    visit(table.dm, url("correct", lira)).send(name="Lyra", reason="Spelling")
    assert "Name: Lira → Lyra" in correction.send(name="Leera", reason="Spelling").text


def test_retiring_from_a_stale_form_does_not_hand_the_character_back_unasked(table, lira):
    stale = visit(table.dm, url("assign", lira))
    visit(table.dm, url("assign", lira)).send(player=table.other.user_id)
    asked = stale.send(retired="on")
    assert ("played by other" in asked.text, fresh(lira).owner) == (True, table.other.user)
    asked.send(player=table.other.user_id)
    assert (fresh(lira).owner, fresh(lira).status) == (table.other.user, "retired")


@pytest.mark.parametrize("game", ["the-game"])
def test_a_panels_stale_form_does_not_put_back_an_old_number_unasked(table):
    hero = make_character(table.player)
    stale = visit(table.player, url("deed", hero, "alignment"))
    visit(table.dm, url("deed", hero, "alignment")).send(ethics=8)
    asked = stale.send(lawfulness=2)
    assert "now starts from Ethics: 8" in asked.text
    assert "Lawfulness 2, Ethics 8" in asked.send(ethics=8).text


def test_a_stale_form_does_not_bring_an_old_name_back(table, lira, correction):
    visit(table.dm, url("correct", lira)).send(name="Lyra", reason="Spelling")
    correction.send(stat_luck=3, reason="Cursed")
    assert fresh(lira).name == "Lyra"


def test_renaming_the_campaign_from_a_stale_form_does_not_open_the_sheets_again(table):
    settings = campaign_url("people:settings", table)
    stale = visit(table.dm, settings)
    assert stale.values["open_sheets"]
    visit(table.dm, settings).send(open_sheets=None)
    stale.send(name="The Far Bank")
    table.campaign.refresh_from_db()
    assert (table.campaign.name, table.campaign.open_sheets) == ("The Far Bank", False)


def test_two_people_change_two_habits(table, lira):
    stale = visit(table.player, url("habits", lira))
    visit(table.dm, url("habits", lira)).send(wage_town=7)
    stale.send(work_town=3)
    assert fresh(lira).plan["habits"] == {"wage_town": 7, "work_town": 3}
    visit(table.player, url("habits", lira)).send(wage_town="")
    assert fresh(lira).plan["habits"] == {"work_town": 3}
