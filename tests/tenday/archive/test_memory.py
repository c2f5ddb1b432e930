"""A larger campaign takes no more of Python's memory to export or import."""

import tracemalloc
from io import BytesIO
from random import Random
from tempfile import TemporaryFile

import pytest
from PIL import Image

from journal.models import Page, Picture
from tenday.archive.exporting import export_as
from tenday.archive.importing import import_campaign
from tests.tenday.archive.archives import unwatched


def add_pages(member):
    """3 MB of text."""
    page = {"campaign": member.campaign, "author": member.user, "text": "word " * 2_000}
    Page.objects.bulk_create(Page(title=f"Page {n}", **page) for n in range(300))


def add_pictures(member):
    """1.5 MB of noise."""
    noise = Image.frombytes("RGB", (600, 600), Random(1).randbytes(3 * 600 * 600))
    noise.save(file := BytesIO(), "WEBP", quality=85, method=2)
    picture = {"campaign": member.campaign, "uploader": member.user, "content": file.getvalue()}
    Picture.objects.bulk_create(Picture(**picture) for _ in range(6))


def peak_of(work, *arguments):
    tracemalloc.start()
    try:
        work(*arguments, unwatched)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("add", [add_pages, add_pictures])
def test_three_times_the_campaign_takes_the_same_memory(table, importer, monkeypatch, add):
    # Pages would hide the rest behind what they take to render.
    monkeypatch.setattr("tenday.archive.page_check.open_pages", lambda *_: None)

    def peaks():
        with TemporaryFile() as file:
            exporting = peak_of(export_as, table.player, file)
            return exporting, peak_of(import_campaign, file, importer)

    add(table.player)
    peaks()  # Fills the caches.
    small = peaks()
    add(table.player)
    add(table.player)
    for before, after in zip(small, peaks(), strict=True):
        assert after - before < 1_000_000
