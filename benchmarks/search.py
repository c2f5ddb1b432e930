"""Times searches of 10,000 pages through a real `serve`: `.venv/bin/python -m benchmarks.search`.

Each search is the whole results page. Its requests alternate with those for an empty page, the
home page of a user who has no campaign, so that both meet the same load on the machine.
"""

# ruff: noqa: T201

import re
import sys
import time
from collections import Counter
from http.client import HTTPConnection
from itertools import accumulate, product
from random import Random
from statistics import median
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from benchmarks.advance import temporary_site
from benchmarks.live import served

if TYPE_CHECKING:
    from campaign.models import Member, User

PAGES, EVENTS, NAMES, RUNS = 10_000, 500, 25_000, 31
MOST_RATIO = 10
SYLLABLES = "al bar cor dun el fen gar hol is jor kel lun mor nar os pel ran sil tor ul vor wyn"

# The share of pages into which each is written, and into the titles of a tenth of those.
PLANTED = {"Quillfeather": 0.001, "caravan": 0.6, "lighthouse": 0.1}
SEARCHES = {
    "Rare": "quillfeather",
    "Common": "caravans",
    "In nearly every page": "the",
    "Two words": "caravan lighthouse",
    "Unfinished": "car",
    "One letter": "c",
    "Rare, misspelt": "quilfeather",
    "Common, misspelt": "caravna",
    "Two, both misspelt": "carvan lighthuose",
    "Two slips, in a title": "lighthawse",
    "Nowhere": "zyxwhisk",
}


class Author:
    """Writes with the rulebooks' English and then invented names, as often as Zipf's law says."""

    def __init__(self) -> None:
        from campaign.compendium.contents import entries
        from campaign.compendium.search import text_of
        from rules.systems import GAMES, get_system

        self.random = Random(7)  # noqa: S311
        books = (get_system(game).rulebook for game in GAMES)
        prose = " ".join(text_of(entry) for book in books for entry in entries(book))
        english = [word for word, _ in Counter(re.findall("[a-z]+", prose.lower())).most_common()]
        names = ["".join(parts).title() for parts in product(SYLLABLES.split(), repeat=4)]
        self.vocabulary = english + self.random.sample(names, NAMES)
        self.weights = list(accumulate(1 / rank for rank, _ in enumerate(self.vocabulary, 1)))

    def words(self, count: int) -> list[str]:
        return self.random.choices(self.vocabulary, cum_weights=self.weights, k=count)

    def page(self) -> tuple[str, str]:
        """A title, and Markdown of 200 words at the median. One page in 100 has over 1,200."""
        title = self.words(self.random.randint(1, 4))
        words = self.words(1 + int(self.random.lognormvariate(5.3, 0.8)))
        for word, share in PLANTED.items():
            if self.random.random() < share:
                words.insert(self.random.randrange(len(words)), word)
                title += [word] * (self.random.random() < 0.1)
        lines = (" ".join(words[start : start + 15]) for start in range(0, len(words), 15))
        marks = ("{}. ", "{}. ", "{}.\n\n", "**{}**. ", "\n- {}\n")
        text = "".join(self.random.choice(marks).format(line) for line in lines)
        return " ".join(title).title(), text


def fill(campaign_id: int) -> "list[Member]":
    """The DM and a player of a campaign where a fifth of the pages are hidden."""
    from django.db import connection

    from calendar_app.models import Event
    from campaign.models import Member, Role, User
    from journal.models import Page, Visibility

    dm, author = Member.objects.get(campaign=campaign_id), Author()
    user = User.objects.create(username="player")
    player = Member.objects.create(campaign=dm.campaign, user=user, role=Role.PLAYER)
    common = {"campaign": dm.campaign, "author": dm.user, "day": dm.campaign.day}
    pages = [
        Page(
            title=title,
            text=text,
            dm_text=" ".join(author.words(60)) if number % 7 == 0 else "",
            visibility=Visibility.DM if number % 5 == 0 else Visibility.EVERYONE,
            **common,
        )
        for number, (title, text) in enumerate(author.page() for _ in range(PAGES))
    ]
    Page.objects.bulk_create(pages, batch_size=500)
    Event.objects.bulk_create(
        Event(title=title, text=text[:200], **common)
        for title, text in (author.page() for _ in range(EVENTS))
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    print(f"{PAGES:,} pages, {sum(len(page.text) for page in pages) / 1e6:.0f} MB of text")
    return [dm, player]


class Visitor:
    def __init__(self, port: int, user: "User") -> None:
        from django.test import Client

        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.port, self.cookie = port, f"sessionid={client.cookies['sessionid'].value}"

    def get(self, address: str) -> tuple[float, int]:
        """Milliseconds, and the hits on the page."""
        connection, start = HTTPConnection("127.0.0.1", self.port), time.perf_counter()
        connection.request("GET", address, headers={"Cookie": self.cookie})
        response = connection.getresponse()
        content = response.read()
        taken = time.perf_counter() - start
        connection.close()
        if response.status != 200:
            sys.exit(f"{address} answered {response.status}.")
        return 1000 * taken, content.count(b'class="search-title"')


def main() -> int:
    with temporary_site(), served() as site:
        from campaign.models import User

        members = fill(site.campaign_id)
        newcomer = Visitor(site.port, User.objects.create(username="newcomer"))
        print(f"{'Search':24}{'As':8} Hits     ms  Empty  Ratio")
        worst = 0.0
        for (name, query), member in product(SEARCHES.items(), members):
            visitor = Visitor(site.port, member.user)
            address = f"/campaigns/{site.campaign_id}/search/?{urlencode({'q': query})}"
            _, hits = visitor.get(address)
            if bool(hits) == (name == "Nowhere"):
                sys.exit(f"“{query}” had {hits} hits.")
            runs = [(visitor.get(address)[0], newcomer.get("/")[0]) for _ in range(RUNS)]
            taken, empty = map(median, zip(*runs, strict=True))
            worst = max(worst, taken / empty)
            figures = f"{hits:5} {taken:6.1f} {empty:6.1f} {taken / empty:6.1f}"
            print(f"{name:24}{member.role:8}{figures}", flush=True)
    print(f"The slowest search cost {worst:.1f} empty pages. The limit is {MOST_RATIO}.")
    return worst > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())
