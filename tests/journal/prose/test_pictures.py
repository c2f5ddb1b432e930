import re
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.pictures.converting import convert
from campaign.pictures.limits import IN_A_PAGE
from journal.pages import services
from journal.prose.access import visible_pictures
from journal.prose.markdown import render
from journal.prose.paper import PrintRenderer
from tests.factories import client_for, form
from tests.journal.prose.writing import change, picture_file, write

ORIENTATION, MAKE = 0x0112, 0x010F


def upload(member, file, **fields):
    url = reverse("journal:add_picture", args=[member.campaign_id])
    data = form(picture=file) | fields
    return client_for(member).post(url, data, headers={"Accept": "application/json"}).json()


def fetch(member, markup):
    token = re.search(r"picture:(.+)\)", markup)[1]
    return client_for(member).get(reverse("journal:picture", args=[member.campaign_id, token]))


def readers(table, markup):
    everyone = table.dm, table.player, table.other, table.spectator
    return [str(member) for member in everyone if fetch(member, markup).status_code == 200]


def test_a_photo_is_turned_upright_made_smaller_and_rid_of_its_notes(table):
    notes = Image.Exif()
    notes[ORIENTATION], notes[MAKE] = 6, "Telltale"
    markup = upload(table.player, picture_file((4000, 1000), "JPEG", exif=notes))["markup"]
    content = fetch(table.player, markup).content
    image = Image.open(BytesIO(content))
    assert (image.format, image.size) == ("WEBP", (800, 3200))
    assert b"Telltale" not in content


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "options", "pixel"),
    [
        # Magenta and yellow ink make this red on a SWOP press.
        ("JPEG", "CMYK", (0, 255, 255, 0), {}, (237, 28, 36, 255)),
        ("JPEG", "L", 90, {"progressive": True}, (90, 90, 90, 255)),
        ("PNG", "I;16", 32768, {}, (128, 128, 128, 255)),
        ("PNG", "RGBA", (0, 0, 255, 100), {}, (0, 0, 255, 100)),
        ("GIF", "RGB", "blue", {"append_images": [Image.new("RGB", (60, 40))]}, (0, 0, 255, 255)),
        ("AVIF", "RGB", "blue", {}, (0, 0, 255, 255)),
        ("BMP", "1", 1, {}, (255, 255, 255, 255)),
    ],
)
def test_pictures_keep_their_colours_however_they_were_saved(kind, mode, colour, options, pixel):
    stored = convert(picture_file(kind=kind, mode=mode, colour=colour, **options), IN_A_PAGE)
    assert Image.open(BytesIO(stored)).convert("RGBA").getpixel((9, 9)) == pytest.approx(
        pixel, abs=7
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg/>", "not a picture"),
        (lambda: picture_file().read()[:60], "not a picture"),
        (lambda: b"", "empty"),
        (lambda: bytes(30_000_001), "at most 30 MB"),
        (lambda: picture_file((8125, 8000), mode="1", colour=0).read(), "64 megapixels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(table, content, cause):
    assert cause in upload(table.player, SimpleUploadedFile("map.png", content()))["error"]
    assert not table.campaign.pictures.exists()


def test_a_double_click_uploads_once(table):
    once = uuid4()
    first, second = (upload(table.player, picture_file(), once=once) for _ in range(2))
    assert first == second
    assert table.campaign.pictures.count() == 1


def test_without_a_script_the_line_to_copy_is_shown(table):
    url = reverse("journal:add_picture", args=[table.campaign.pk])
    html = (
        client_for(table.player).post(url, form(picture=picture_file(), description="A [map")).text
    )
    assert f'value="![A \\[map](picture:{table.campaign.pictures.get().token})"' in html
    assert 'alt="A [map"' in html


def test_a_picture_is_as_open_as_the_text_that_shows_it(table):
    markup = upload(table.dm, picture_file())["markup"]
    page = write(table.dm, "Map", markup, visibility="chosen", readers=[table.player.user])
    assert readers(table, markup) == ["dm", "player"]
    services.reveal(table.dm, uuid4(), page=page)
    assert readers(table, markup) == ["dm", "player", "other", "spectator"]
    assert "data:image/jpeg;base64," in PrintRenderer(table.other, [page]).render(page)

    change(table.dm, page, text="", dm_text=markup)
    assert readers(table, markup) == ["dm"]
    assert not visible_pictures(table.player).exists()


def test_a_private_picture_is_hidden_even_from_a_dm_who_has_its_token(table):
    markup = upload(table.player, picture_file())["markup"]
    write(table.player, "Diary", markup, visibility="author")
    assert "<img" not in render(table.dm, write(table.dm, "Copy", markup))
    assert readers(table, markup) == ["player"]


def test_anyone_who_restores_a_version_brings_its_picture_back(table):
    markup = upload(table.player, picture_file())["markup"]
    page = write(table.player, "Map", markup)
    change(table.player, page, text="Gone")
    services.restore(table.other, uuid4(), version=page.versions.earliest("pk"))
    assert fetch(table.spectator, markup).status_code == 200
