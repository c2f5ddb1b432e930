import pytest

from characters.models import Character, Status
from tests.characters.pages import Page, campaign_url, fresh, standing, url, visit
from tests.factories import HTMX, client_for, form, make_character
from tests.rules.support import PRIMARY

PAPER = {
    **{f"stat_{key}": "12" for key in PRIMARY},
    "stat_dexterity": "14",
    "name": "Garth Butterhead",
    "detail_race": "Human",
    "traits": "Lazy",
    "skills": "pick pockets 3\r\nClimbing 2 +3\r\nMusician (Lute) 1",
    "equipment": "3 × Torch\r\nRope, 50 feet",
    "points": "4",
    "money": "1,250.50",
    "notes": "Two\r\nlines",
}


def enter(table, who, **changes):
    return visit(who, campaign_url("characters:enter", table)).send(**PAPER | changes)


@pytest.fixture
def pending(table):
    return make_character(table.player, skills="Singing 2", points=9, approved=False)


def test_a_player_copies_a_paper_sheet_and_waits_for_the_dm(table):
    sheet = enter(table, table.player)
    garth = Character.objects.get()
    assert (garth.owner, garth.status, garth.notes) == (table.player.user, "pending", "Two\nlines")
    assert standing(garth, "climbing") == (2, 3, 4)
    # Dexterity 14 / 2, and 2 a level: the rulebook's own journeyman.
    for shown in ("Pick Pockets: rating 13", "3 of 6 paid", "3 × Torch", "$1,250.50", "Waiting"):
        assert shown in sheet.text


def test_a_dm_enters_a_character_for_a_player_or_as_an_npc(table):
    enter(table, table.dm, player=table.other.user_id)
    enter(table, table.dm, player="npc")
    assert list(Character.objects.order_by("pk").values_list("owner", "is_npc", "status")) == [
        (table.other.user_id, False, Status.PLAYING),
        (None, True, Status.PLAYING),
    ]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", " ", "required"),
        ("name", "x" * 201, "at most 200"),
        ("stat_luck", "", "required"),
        ("stat_luck", "100", "99"),
        ("skills", "Climbing 1\nSnging 2", "Line 2: There is no skill called “Snging”. Did you"),
        ("skills", "Climbing 2 +6", "at most 5"),
        ("traits", "Lazy\nLazy", "listed twice"),
        ("equipment", "0 × Torch", "from 1 to"),
        ("points", "-1", "0"),
        ("money", "12,5,0", "Write an amount"),
    ],
)
def test_a_slip_is_named_beside_its_field_and_nothing_typed_is_lost(table, field, typed, message):
    page = enter(table, table.player, **{field: typed})
    assert list(page.errors) == [field]
    assert message in page.errors[field]
    assert (PAPER | {field: typed}).items() <= page.values.items()
    assert not Character.objects.exists()


def test_the_preview_works_out_what_it_can_and_saves_nothing(table):
    client, address = client_for(table.player), campaign_url("characters:preview", table)

    def preview(**changes):
        return Page(client, client.post(address, form(**PAPER | changes), headers=HTMX)).text

    assert "Pick Pockets 3 13" in preview(name="", money="junk")
    assert "Attentiveness stops at level 4" in preview(skills="Attentiveness 5")
    assert "no skill called “Snging”" in preview(skills="Snging 2")
    assert "Fill in the stats" in preview(stat_luck="-1")
    assert not Character.objects.exists()


def test_the_dm_sees_what_breaks_the_rules_and_may_approve_it_anyway(table):
    keen = make_character(table.player, skills="Attentiveness 5", approved=False)
    sheet = visit(table.dm, url("sheet", keen))
    assert "stops at level 4" in sheet.text
    assert "Lira is in play" in sheet.send(url("approve", keen)).text
    assert fresh(keen).in_play


def test_a_returned_character_is_revised_and_waits_again(table, pending):
    visit(table.dm, url("send_back", pending)).send(reason="Singing is too high")
    assert "“Singing is too high”" in visit(table.player, url("sheet", pending)).text
    visit(table.player, url("revise", pending)).send(skills="Singing 1")
    assert fresh(pending).status == Status.PENDING
    assert standing(pending, "singing") == (1, 0, 9)


def test_the_dm_does_not_approve_a_sheet_that_changed_while_they_read_it(table, pending):
    reading = visit(table.dm, url("sheet", pending))
    visit(table.player, url("revise", pending)).send(points=900)
    assert "has changed since" in reading.send(url("approve", pending)).text
    assert not fresh(pending).in_play


def test_a_form_left_open_cannot_revise_an_approved_sheet(table, pending):
    left_open = visit(table.player, url("revise", pending))
    visit(table.dm, url("sheet", pending)).send(url("approve", pending))
    assert "has been approved" in left_open.send(points=900).text
    assert fresh(pending).state.points == 9


def test_an_unapproved_character_neither_spends_nor_rolls(table, pending):
    for address in (url("spend", pending, "singing"), url("rolls:roll", pending, "skill:singing")):
        assert "not in play" in visit(table.player, address).send().text
    assert pending.entries.count() == 1
    assert not pending.rolls.exists()


def test_the_dm_hands_a_character_over_and_retires_it(table, lira):
    visit(table.dm, url("assign", lira)).send(player=table.other.user_id)
    assert visit(table.player, url("money", lira)).status == 403
    visit(table.dm, url("assign", lira)).send(retired="on")
    assert (fresh(lira).owner, fresh(lira).status) == (table.other.user, Status.RETIRED)
    assert "not in play" in visit(table.other, url("spend", lira, "singing")).send().text


def test_retiring_a_character_does_not_take_it_from_a_player_who_now_only_watches(table, lira):
    table.player.role = "spectator"
    table.player.save()
    visit(table.dm, url("assign", lira)).send(retired="on")
    assert fresh(lira).owner == table.player.user
