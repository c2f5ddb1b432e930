"""What a member may not read changes nothing that they are shown."""

import pytest
from django.utils import timezone

from campaign.models import Campaign, Member, Role
from characters.models import Character
from tests.factories import make_campaign, make_character
from tests.tenday.search.support import Found, happens, write

SECRET = "Zorvan Quillfeather"
TRIES = ["zorvan", "z", "quill", "quilfeather", "quillfether zorvna", "kwillfeathr", "zorvin"]


def lira_with(table, **fields):
    Character.objects.filter(name="Lira").update(**fields)


def private_notes(table):
    Campaign.objects.update(open_sheets=False)
    lira_with(table, notes=SECRET)


def elsewhere(table):
    campaign = make_campaign("Elsewhere")
    write(Member.objects.create(campaign=campaign, user=table.dm.user, role=Role.DM), SECRET)


FOR_THE_DM = {
    "DM's part": lambda table: table.campaign.pages.update(dm_text=SECRET),
    "DM's page": lambda table: write(table.dm, SECRET, visibility="dm"),
    "chosen page": lambda table: write(table.dm, SECRET, visibility="chosen"),
    "DM's notes": lambda table: lira_with(table, dm_notes=SECRET),
    "private sheet": private_notes,
    "NPC": lambda table: make_character(table.dm, SECRET),
    "unapproved": lambda table: make_character(table.other, SECRET, approved=False),
    "DM's event": lambda table: happens(table.dm, SECRET, visibility="dm"),
}
FOR_NEITHER = {
    "own page": lambda table: write(table.other, SECRET, visibility="author"),
    "own event": lambda table: happens(table.other, SECRET, visibility="author"),
    "deleted page": lambda table: write(table.dm, SECRET, deleted_at=timezone.now()),
    "deleted character": lambda table: lira_with(table, name=SECRET, deleted_at=timezone.now()),
    "link's target": lambda table: write(table.dm, "Rumour", f"[[{SECRET}|someone]]"),
    "other campaign": elsewhere,
}


@pytest.mark.parametrize("secret", FOR_THE_DM | FOR_NEITHER)
def test_a_secret_changes_nothing_that_a_player_finds(table, secret):
    def seen():
        inside = [Found(table.player, words).html for words in TRIES]
        return inside, Found(table.player.user, "quilfeather").html

    make_character(table.other)
    # One slip from the secret, which must neither replace it nor stop it from being offered.
    write(table.dm, "Ferry", "Zorvin rows it")
    before = seen()

    (FOR_THE_DM | FOR_NEITHER)[secret](table)

    assert seen() == before
    assert ("Quillfeather" in Found(table.dm, "quilfeather").marks) == (secret in FOR_THE_DM)


def test_a_dms_part_does_not_move_a_page_up_a_players_hits(table):
    write(table.dm, "Once", "Zorvan and Lira", dm_text="Zorvan " * 20)
    write(table.dm, "Twice", "Zorvan and Zorvan")
    assert Found(table.player, "zorvan").titles == ["Twice", "Once"]


def test_a_dm_finds_words_across_both_parts_and_is_told_which_is_shown(table):
    write(table.dm, "Ferry", "It is rowed by Zorvan", dm_text="He is a quibling")
    assert Found(table.dm, "zorvan quibling").titles == ["Ferry"]
    assert "DM’s part He is a quibling" in Found(table.dm, "quibling").text


def test_a_private_sheet_is_found_by_its_name_alone(table):
    make_character(table.other)
    private_notes(table)
    assert "Lira Private sheet" in Found(table.player, "lira").text
    assert "Zorvan" not in Found(table.player, "lira").text
    assert "Zorvan" in Found(table.other, "lira").text


def test_outside_a_campaign_each_is_searched_as_the_seat_in_it_allows(table):
    mine, deleted = make_campaign("Mine"), make_campaign("Gone", deleted_at=timezone.now())
    for campaign in (mine, deleted):
        seat = Member.objects.create(campaign=campaign, user=table.player.user, role=Role.DM)
        write(seat, f"Plot of {campaign}", dm_text=SECRET)
    write(table.dm, "Ferry", dm_text=SECRET)
    write(table.dm, "Zorvan")

    found = Found(table.player.user, "zorvan")

    assert found.titles == ["Zorvan", "Plot of Mine"]
    assert "Note · The Ferry at Hovair" in found.text
    assert Found(table.outsider, "zorvan").titles == []
