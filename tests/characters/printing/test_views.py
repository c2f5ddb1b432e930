from io import BytesIO
from urllib.parse import quote

import pytest
from django.urls import reverse
from PIL import Image

from characters.models import Character, Portrait, Status
from rules.character.changes import stored
from rules.formats.character_file import read_character
from tests.characters.commands.sample import ranger
from tests.characters.printing.reading import (
    facts_of,
    paper_of,
    pictures_in,
    strings_of,
    tagged,
    text_of,
)
from tests.factories import client_for, make_character


@pytest.fixture
def every_state_is_the_sum_of_its_ledger():
    """These tests store their character directly, with no ledger."""


@pytest.fixture
def character(table):
    return Character.objects.create(
        campaign=table.campaign,
        owner=table.player.user,
        name="Łucja",
        status=Status.PLAYING,
        data=stored(read_character(ranger()).state),
        notes="Afraid of geese.",
        dm_notes="A changeling.",
    )


def download(who, character, **query):
    url = reverse("characters:pdf", args=[character.campaign_id, character.pk], query=query)
    return client_for(who).get(url)


def test_a_player_downloads_a_dated_sheet_with_their_portrait(table, character):
    Image.new("RGB", (400, 500)).save(jpeg := BytesIO(), "JPEG")
    Portrait.objects.create(character=character, jpeg=jpeg.getvalue())
    response = download(table.player, character)
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{quote('Łucja.pdf')}"
    text = text_of(response.content)
    assert "The Ferry at Hovair · Winter 12, 3031" in text
    assert "Player player" in text
    assert pictures_in(response.content) == 1
    assert paper_of(response.content) == {"A4"}


def test_the_dms_notes_are_not_printed_even_for_the_dm(table, character):
    text = text_of(download(table.dm, character).content)
    assert "Afraid of geese." in text
    assert "changeling" not in text


def test_the_paper_can_be_letter_and_nothing_else(table, character):
    assert paper_of(download(table.player, character, paper="letter").content) == {"letter"}
    assert download(table.player, character, paper="vellum").status_code == 400


def test_only_those_who_may_read_a_sheet_may_print_it(table, character):
    assert download(table.spectator, character).status_code == 200
    assert download(table.outsider, character).status_code == 404
    table.campaign.open_sheets = False
    table.campaign.save()
    assert download(table.other, character).status_code == 404


def test_an_npc_is_printed_only_for_the_dm(table, character):
    Character.objects.update(is_npc=True, owner=None)
    assert "Player" not in text_of(download(table.dm, character).content)
    assert download(table.player, character).status_code == 404


@pytest.mark.slow
def test_a_sheet_has_only_the_sections_that_were_chosen(table, character):
    everything = tagged(download(table.player, character).content, "H2")
    assert {"Combat", "Skills", "Fighting", "Equipment", "Roll-offs", "Notes"} < set(everything)
    some = download(table.player, character, section=["skills", "notes"]).content
    assert tagged(some, "H2") == ["Skills", "Notes"]
    none = download(table.player, character, section="heading").content
    assert (tagged(none, "H1"), tagged(none, "H2")) == (["Łucja"], [])
    assert download(table.player, character, section="secrets").status_code == 400


@pytest.mark.parametrize("game", ["the-game"])
def test_a_games_own_panels_are_sections_too(table):
    character = make_character(table.player)
    address = reverse("printing:choose", args=[table.campaign.pk, character.pk])
    boxes = client_for(table.player).get(address).context["form"]["section"]
    offered = {box.choice_label: box.data["value"] for box in boxes}
    assert {"Attributes", "Hit points", "Fatigue"} < offered.keys()
    assert not {"Portrait", "Fighting", "Renown"} & offered.keys(), "this sheet has none"
    pdf = download(table.player, character, section=offered["Hit points"]).content
    assert tagged(pdf, "H2") == ["Hit points"]
    assert strings_of(pdf, "Alt") == ["0 of 24 boxes filled", "0 of 12 boxes filled"]


@pytest.mark.slow
def test_a_sheet_is_tagged_for_a_screen_reader(table, character):
    pdf = download(table.player, character).content
    assert (facts_of(pdf)["Title"], strings_of(pdf, "Lang")) == ("Łucja", ["en"])
    assert {"Strength", "Rating", "Singing"} < set(tagged(pdf, "TH"))
    descriptions = strings_of(pdf, "Alt")
    assert len(descriptions) == len(tagged(pdf, "Figure"))
    assert "1 of 8 boxes filled" in descriptions
