from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import PRINTING_PATIENCE
from tests.characters.printing.reading import bookmarks_of, tagged
from tests.factories import make_character


def test_a_player_prints_the_party_without_notes_and_watches_a_real_worker(visit, table, worker):
    make_character(table.player, "Lira")
    make_character(table.other, "Bram")
    page = visit("player", width=390)
    page.goto(f"/campaigns/{table.campaign.pk}/characters/")
    page.get_by_role("link", name="Print").click()
    page.get_by_role("link", name="The whole party").click()
    page.get_by_label("Notes").uncheck()
    page.get_by_role("button", name="Make the PDF").dblclick()
    expect(page.get_by_role("progressbar")).to_be_visible()

    ready = page.get_by_role("link", name="Download")
    expect(ready).to_be_visible(timeout=PRINTING_PATIENCE)
    with page.expect_download() as download:
        ready.click()
    pdf = Path(download.value.path()).read_bytes()
    assert list(bookmarks_of(pdf)) == ["Bram", "Lira"]
    assert {"Equipment", "Notes"} & set(tagged(pdf, "H2")) == {"Equipment"}
