"""Every form of the site, taken past its limits and filled with markup."""

import re
from html.parser import HTMLParser

from django.urls import reverse

from campaign.models import NOTE_LENGTH
from characters.printing.printout import PaperSize, Printout
from tests.factories import HTMX, client_for
from tests.site.crawling import answer, filled_in, undone
from tests.site.scene import ROUTES, address, by_app, routes_of

MARKUP = """"'><x-evil onx=1>{{7*7}}"""
SHOWN_ON = ("campaign_home", "characters:sheet", "characters:history", "rolls:log", "screen:index")


class Fields(HTMLParser):
    """The attributes of each field in which a page lets people type."""

    def __init__(self, client, url):
        super().__init__()
        self.found = {}
        self.feed(client.get(url, headers=HTMX).content.decode(errors="replace"))

    def handle_starttag(self, tag, attributes):
        attrs = {"type": "text"} | dict(attributes)
        if tag in ("input", "textarea") and attrs["type"] in ("text", "number") and "name" in attrs:
            # `stat_luck` stands for every `stat_` field, and `row-0-name` for every row's.
            kind = re.sub(r"^stat_.*|\d+", "", attrs["name"])
            self.found.setdefault(kind, attrs)


def forms_of(client, scene, app):
    for name in routes_of(app):
        url = address(name, scene)
        if ROUTES[name].post != (405,) and (fields := Fields(client, url).found):
            sensible = filled_in(client, url)
            if typed := [attrs for attrs in fields.values() if attrs["name"] in sensible]:
                yield url, sensible, typed


def beyond(attrs):
    """Values just past each limit that a field states."""
    if "maxlength" in attrs:
        yield "x" * (int(attrs["maxlength"]) + 1)
    for limit, step in (("min", -1), ("max", 1)):
        if limit in attrs:
            yield int(float(attrs[limit])) + step


@by_app
def test_no_value_past_a_stated_limit_is_a_server_error(table, scene, app):
    client, statuses = client_for(table.dm), {}
    client.raise_request_exception = False
    client.defaults |= {"HTTP_HX_REQUEST": "true", "HTTP_HX_TARGET": "panel"}
    for url, sensible, fields in forms_of(client, scene, app):
        for attrs in fields:
            for value in (*beyond(attrs), "9 x" * NOTE_LENGTH):
                sent = sensible | {attrs["name"]: value}
                statuses[url, attrs["name"], str(value)[:9]] = answer(client, url, sent)

    assert [sent for sent, status in statuses.items() if status == 500] == []
    assert 200 in statuses.values()


def test_a_request_too_big_to_read_gets_a_page_that_says_so(table, scene):
    response = client_for(table.dm).post(address("characters:notes", scene), {"text": "x" * 2**25})

    assert response.status_code == 400
    assert "too large" in response.text


@by_app
def test_markup_in_any_text_field_stays_text_in_pages_and_on_paper(table, scene, app, monkeypatch):
    monkeypatch.setattr(Printout, "pdf", lambda self, *_: self.html(PaperSize.A4, None).encode())
    client, echoed, wrong = client_for(table.dm), 0, []
    pages = [address(name, scene) for name in (*SHOWN_ON, "characters:pdf", "journal:timeline")]
    pages.append(reverse("search", args=[table.campaign.pk], query={"q": "evil"}))
    for url, sensible, fields in forms_of(client, scene, app):
        for attrs in (attrs for attrs in fields if attrs["type"] == "text"):
            with undone(client):
                response = client.post(url, sensible | {attrs["name"]: MARKUP}, follow=True)
                shown = [response, *map(client.get, pages if response.redirect_chain else ())]
            texts = [each.content.decode(errors="replace") for each in shown]
            echoed += any("&lt;x-evil" in text for text in texts)
            if any("<x-evil" in text or "onx=1&gt;49" in text for text in texts):
                wrong.append((url, attrs["name"]))

    assert wrong == []
    assert echoed
