"""Reads pages and sends their forms as a browser without JavaScript would."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Character
from tests.factories import client_for


def url(route, character, *args, **query):
    """The address of one of a character's pages. A bare name is in `characters:`."""
    name = route if ":" in route else f"characters:{route}"
    return reverse(name, args=[character.campaign_id, character.pk, *args], query=query)


def campaign_url(route, table, *args, **query):
    return reverse(route, args=[table.campaign.pk, *args], query=query)


def fresh(character):
    return Character.objects.get(pk=character.pk)


def standing(character, skill_id):
    """A skill's level and progress, and the points that are left."""
    state = fresh(character).state
    return state.skills[skill_id].level, state.skills[skill_id].progress, state.points


def queries(who, address):
    """How many a page takes at worst, with nothing cached."""
    cache.clear()
    client = client_for(who)
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)


def visit(who, address):
    client = client_for(who)
    return Page(client, client.get(address))


class Page(HTMLParser):
    """A page's `text`, and its `forms`: by address, the value of each field (None if unticked)."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.response, self.status = client, response, response.status_code
        self.path, self.html = response.wsgi_request.path, response.content.decode()
        self.forms, self.errors, self.tags = {}, {}, set()
        self._words, self._fields, self._area, self._select, self._error = [], {}, None, None, None
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        attrs, fields = dict(attributes), self._fields
        name, kind, value = attrs.get("name"), attrs.get("type"), attrs.get("value", "")
        self.tags.add(tag)
        if tag == "form" and attrs.get("method") == "post":
            self._fields = self.forms[attrs.get("action", self.path)] = {}
        elif tag == "input" and name and kind in ("checkbox", "radio"):
            fields.setdefault(name, None)
            if "checked" in attrs:
                fields[name] = [*(fields[name] or []), value or "on"]
        elif tag == "input" and name:
            fields[name] = value
        elif tag == "textarea":
            self._area, fields[name] = name, ""
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in fields:
                fields[self._select] = value
        elif "errorlist" in attrs.get("class", ""):
            self._error = attrs["id"].removeprefix("id_").removesuffix("_error")
        self._words.append(" " * (tag not in ("b", "small")))

    def handle_endtag(self, tag):
        if tag == "form":
            self._fields = {}
        if tag in ("textarea", "select", "ul"):
            self._area = self._select = self._error = None

    def handle_data(self, data):
        self._words.append(data)
        if self._area:
            self._fields[self._area] += data.removeprefix("\n")
        if self._error:
            self.errors[self._error] = self.errors.get(self._error, "") + data

    def form(self, to=None):
        """The address and fields of the form that goes `to` somewhere, or else to this page."""
        [found] = [
            f for f in self.forms.items() if unquote(urlsplit(f[0]).path) == (to or self.path)
        ]
        return found

    @property
    def values(self):
        return self.form()[1]

    def send(self, to=None, /, **typed):
        """Fill in a form, send it, and return the page that it leads to."""
        address, fields = self.form(to)
        assert typed.keys() <= fields.keys()
        data = {name: value for name, value in (fields | typed).items() if value is not None}
        return Page(self.client, self.client.post(address, data, follow=True))
