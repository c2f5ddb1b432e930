"""Times searches of 10,000 pages through a real `serve`: `.venv/bin/python -m benchmarks.search`.

Each search is the whole results page. Its requests alternate with those for an empty page, the
home page of a user who has no campaign, so that both meet the same load on the machine.
"""

import re
import sys
from collections import Counter
from itertools import accumulate, product
from random import Random
from statistics import median
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from benchmarks.harness import Visitor, served, temporary_site, verdict

if TYPE_CHECKING:
    from campaign.models import Member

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
        from campaign.games.compendium.contents import entries
        from campaign.games.compendium.search import text_of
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


def fill(dm: "Member") -> "list[Member]":
    """The DM and a player of a campaign where a fifth of the pages are hidden."""
    from django.db import connection

    from calendar_app.models import Event
    from campaign.audience import Audience
    from campaign.models import Member, Role, User
    from journal.models import Page

    author = Author()
    user = User.objects.create(username="player")
    player = Member.objects.create(campaign=dm.campaign, user=user, role=Role.PLAYER)
    common = {"campaign": dm.campaign, "author": dm.user, "day": dm.campaign.day}
    pages = [
        Page(
            title=title,
            text=text,
            dm_text=" ".join(author.words(60)) if number % 7 == 0 else "",
            visibility=Audience.DM if number % 5 == 0 else Audience.EVERYONE,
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


def main() -> int:
    with temporary_site(), served() as server:
        from benchmarks.party import studious_party
        from campaign.models import User

        members = fill(studious_party(4))
        newcomer = Visitor(server, User.objects.create(username="newcomer"))
        print(f"{'Search':24}{'As':8} Hits     ms  Empty  Ratio")
        worst = 0.0
        for (name, query), member in product(SEARCHES.items(), members):
            visitor = Visitor(server, member.user)
            address = f"/campaigns/{member.campaign_id}/search/?{urlencode({'q': query})}"
            hits = visitor.get(address).content.count(b'class="search-title"')
            if bool(hits) == (name == "Nowhere"):
                sys.exit(f"“{query}” had {hits} hits.")
            runs = [
                (visitor.get(address).milliseconds, newcomer.get("/").milliseconds)
                for _ in range(RUNS)
            ]
            taken, empty = map(median, zip(*runs, strict=True))
            worst = max(worst, taken / empty)
            figures = f"{hits:5} {taken:6.1f} {empty:6.1f} {taken / empty:6.1f}"
            print(f"{name:24}{member.role:8}{figures}", flush=True)
    return verdict({f"Each search: {MOST_RATIO} × the floor ({worst:.1f})": worst <= MOST_RATIO})


if __name__ == "__main__":
    sys.exit(main())
