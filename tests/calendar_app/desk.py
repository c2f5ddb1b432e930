"""Drives the calendar's editor as a browser without JavaScript would."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from calendar_app import clock
from campaign.models import Campaign
from tests.factories import client_for


class Fields(HTMLParser):
    """What a browser would send from a page, untouched."""

    def __init__(self, response):
        super().__init__()
        self.sent, self.open = {}, None
        self.feed(response.text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in {"select", "textarea"}:
            self.open = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.sent[self.open] = attrs["value"]
        elif tag == "input" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.sent[attrs["name"]] = attrs.get("value", "on" * ("checked" in attrs))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.sent[self.open], self.open = data, None


class Desk:
    """A DM at the editor."""

    def __init__(self, table):
        self.campaign, self.client = table.campaign, client_for(table.dm)

    def url(self, route, start=""):
        return reverse(f"calendar:{route}", args=[self.campaign.pk], query={"start": start})

    def fields(self, start=""):
        return Fields(self.client.get(self.url("edit", start))).sent

    def propose(self, start="", **typed):
        sent = self.fields(start) | {name.replace("__", "-"): text for name, text in typed.items()}
        return self.client.post(self.url("edit", start), sent, follow=True)

    def upload(self, content):
        file = SimpleUploadedFile("world.json", content)
        return self.client.post(self.url("import"), {"file": file}, follow=True)

    def confirm(self, review):
        return self.client.post(self.url("review"), Fields(review).sent, follow=True)

    @property
    def today(self):
        return clock.today(Campaign.objects.get(pk=self.campaign.pk))
