from io import BytesIO
from uuid import uuid4

import pytest
from django.urls import reverse
from PIL import Image

from campaign.jobs.models import Job
from campaign.models import Campaign
from characters.models import Character, Portrait, Status
from characters.points.services import award
from characters.printing.sections import FIXED
from rules.systems import GAMES
from tests.characters.pages import campaign_url, queries, visit
from tests.characters.printing import reading
from tests.factories import client_for, form, make_character


@pytest.fixture
def cast(table):
    return {
        "Zoë": make_character(table.player, "Zoë"),
        "Bram": make_character(table.other, "Bram"),
        "Asp": make_character(table.dm, "Asp"),
    }


def order(who, characters, **choices):
    ids = [character.pk for character in characters]
    data = form(characters=ids, paper="a4", section=["stats"]) | choices
    return client_for(who).post(reverse("printing:party", args=[who.campaign_id]), data)


def printed(who, characters, **choices):
    return client_for(who).get(order(who, characters, **choices).url + "file/").getvalue()


def offered(table, who):
    field = client_for(who).get(campaign_url("printing:party", table)).context["form"]["characters"]
    return {box.choice_label: box.data["selected"] for box in field}


@pytest.mark.parametrize("game", GAMES)
def test_the_party_is_one_tagged_pdf_with_a_bookmark_for_each(table, cast):
    Image.new("RGB", (400, 500)).save(jpeg := BytesIO(), "JPEG")
    Portrait.objects.create(character=cast["Zoë"], jpeg=jpeg.getvalue())
    Character.objects.update(notes="Afraid of geese.", dm_notes="A changeling.")
    pdf = printed(table.dm, [cast["Zoë"], cast["Bram"]], section=FIXED, paper="letter")

    pages, bookmarks = reading.pages_of(pdf), reading.bookmarks_of(pdf)
    assert list(bookmarks) == reading.tagged(pdf, "H1") == ["Bram", "Zoë"]
    assert "Player player" in pages[bookmarks["Zoë"] - 1]
    assert " 1 of " in pages[bookmarks["Zoë"] - 1][-10:], "each sheet counts its own pages"
    assert reading.paper_of(pdf) == {"letter"}
    assert reading.text_of(pdf).count("Afraid of geese.") == 2
    assert "changeling" not in reading.text_of(pdf)

    assert reading.facts_of(pdf)["Title"] == "The Ferry at Hovair – the party"
    assert reading.facts_of(pdf)["Tagged"] == "yes"
    assert reading.strings_of(pdf, "Lang") == ["en"]
    assert reading.tagged(pdf, "H2").count("Skills") == 2
    assert reading.tagged(pdf, "TH").count("Charisma") == 2
    assert all(reading.tagged(pdf, "TH"))
    assert reading.strings_of(pdf, "Alt") == ["Portrait of Zoë"]


def test_printing_on_both_sides_gives_each_character_a_leaf_of_their_own(table, cast):
    pdf = printed(table.dm, cast.values(), double_sided="on", paper="letter")
    assert reading.bookmarks_of(pdf) == {"Bram": 1, "Zoë": 3, "Asp": 5}
    assert [bool(page) for page in reading.pages_of(pdf)] == [True, False, True, False, True]
    assert reading.paper_of(pdf) == {"letter"}
    assert "Equipment" not in reading.text_of(pdf)


def test_only_sheets_in_play_that_a_member_may_read_are_on_offer(table, cast):
    make_character(table.player, "Unapproved", approved=False)
    Character.objects.filter(pk=make_character(table.player, "Old").pk).update(
        status=Status.RETIRED
    )
    assert offered(table, table.dm) == {"Bram": True, "Zoë": True, "Asp (NPC)": False}
    assert offered(table, table.spectator) == {"Bram": True, "Zoë": True}
    Campaign.objects.update(open_sheets=False)
    assert offered(table, table.player) == {"Zoë": True}
    assert "no sheet for you" in visit(table.spectator, campaign_url("printing:party", table)).text
    assert "Bram" not in visit(table.player, campaign_url("printing:index", table)).html


@pytest.mark.parametrize(
    ("names", "error"), [([], "Tick at least one"), (["Zoë", "Asp"], "can no longer be printed")]
)
def test_no_job_starts_for_no_sheet_or_a_hidden_one(table, cast, names, error):
    assert error in order(table.player, [cast[name] for name in names]).text
    assert not Job.objects.exists()


def test_a_repeat_is_the_same_job_until_the_campaign_changes(table, cast):
    once, party = uuid4(), [cast["Zoë"]]
    first = order(table.player, party, once=once).url
    assert order(table.player, party, once=once).url == first
    award(table.dm, uuid4(), characters=party, points=37, reason="")
    assert "skill points 37" in reading.text_of(printed(table.player, party, once=once))


def test_recent_files_are_listed_for_their_owner_and_not_for_a_dm_in_their_place(table, cast):
    job, index = order(table.player, [cast["Zoë"]]).url, campaign_url("printing:index", table)
    assert job in visit(table.player, index).html
    dm = client_for(table.dm)
    dm.post(campaign_url("preview:choose", table), {"member": table.player.pk})
    assert dm.get(index).context["member"] == table.player
    assert job not in dm.get(index).text
    assert dm.get(job + "file/").status_code == 404


@pytest.mark.parametrize("route", ["printing:index", "printing:party"])
def test_queries_do_not_grow_with_the_party(table, cast, route):
    few = queries(table.dm, campaign_url(route, table))
    for number in range(5):
        make_character(table.player, f"Extra {number}")
    assert queries(table.dm, campaign_url(route, table)) == few
