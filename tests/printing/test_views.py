from io import BytesIO
from urllib.parse import quote

import pytest
from django.urls import reverse
from PIL import Image

from characters.models import Character, Portrait, Status
from rules.changes import stored
from rules.character_file import read_character
from tests.commands.sample import ranger
from tests.factories import client_for
from tests.printing.reading import paper_of, pictures_in, text_of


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
