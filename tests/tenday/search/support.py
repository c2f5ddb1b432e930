import re
from html import unescape

from django.urls import reverse

from tests.factories import client_for


def write(member, title, text="", **fields):
    return member.campaign.pages.create(author=member.user, title=title, text=text, **fields)


def happens(member, title, text="", **fields):
    campaign = member.campaign
    return campaign.events.create(
        author=member.user, title=title, text=text, day=campaign.day, **fields
    )


class Found:
    """The results page: of its campaign for a member, or of them all for a user."""

    def __init__(self, who, words, **query):
        inside = [who.campaign_id] if hasattr(who, "campaign_id") else []
        address = reverse("search" if inside else "search_everywhere", args=inside)
        response = client_for(who).get(address, {"q": words, **query})
        assert response.status_code == 200
        self.html = re.search(r'id="search-results".*</main>', response.text, re.DOTALL)[0]
        self.text = _text(self.html)
        titles = re.findall(r'class="search-title">\s*<b>(.*?)</b>', self.html)
        self.titles = [_text(title) for title in titles]
        self.marks = [unescape(mark) for mark in re.findall("<mark>(.*?)</mark>", self.html)]


def _text(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def in_journal(who, words):
    return Found(who, words, **{"in": "journal"}).titles
