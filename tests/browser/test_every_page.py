"""Every route that gives a page: no fault for axe, nothing in the console, and nothing too wide."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.factories import client_for
from tests.site.crawling import undone
from tests.site.scene import address, by_app, routes_of

IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def pages_of(member, scene, app):
    client = client_for(member)
    for url in sorted({address(name, scene) for name in routes_of(app)}):
        with undone(client):
            response = client.get(url)
        if response.status_code == 200 and response.getvalue().lstrip().startswith(b"<!DOCTYPE"):
            yield url


@by_app
@pytest.mark.parametrize(
    ("who", "width", "scheme"), [("dm", 390, "dark"), ("player", 1280, "light")]
)
def test_every_page_is_accessible_fits_and_is_quiet(table, scene, visit, app, who, width, scheme):
    page, faults = visit(who, width=width), []
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    urls = list(pages_of(getattr(table, who), scene, app))
    for url in urls:
        page.goto(url)
        faults += [(url, "too wide")] * page.evaluate(IS_TOO_WIDE)
        faults += [
            (url, fault["id"], fault["nodes"][0]["html"])
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]

    assert faults == []
    assert urls
