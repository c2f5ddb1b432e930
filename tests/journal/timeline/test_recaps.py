from dataclasses import replace
from uuid import uuid4

from django.utils.html import strip_tags

from calendar_app.events import services as events
from campaign.audience import Audience
from campaign.models import Campaign
from journal.models import Page
from journal.pages import services as pages
from journal.prose.markdown import render
from journal.timeline.recaps import draft
from tests.characters.pages import campaign_url, visit
from tests.downtime.advancing.support import go, undo
from tests.factories import make_character
from tests.journal.timeline.support import (
    announce,
    buy_level,
    next_round,
    now,
    prepare,
    rolled,
    write,
)

NOTHING_NEW = "It is still [[Winter 12, 3031]].\n"


def news(member):
    return draft(now(member))["text"]


def recap(member, **fields):
    return write(member, **draft(now(member)) | {"kind": "recap"} | fields)


def test_a_draft_tells_what_happened_with_links(table):
    lira, today = make_character(table.player, skills="Singing 1", points=500), table.campaign.day
    announce(table.dm, "Eel fair", today + 2)
    announce(table.dm, "Market", today + 1, repeats="ten-daily")
    go(table.dm, 25)
    next_round(table.dm, prepare(table.dm, "Brawl", lira))
    buy_level(table.player, lira, "Singing")
    buy_level(table.player, lira, "Singing")
    rolled(table.player, lira, "success", 0.05, note="for the queen")
    write(table.player, "Hovair", kind="place")
    found = draft(now(table.dm))
    assert (found["title"], found["day"]) == ("Session 1", today + 25)
    assert found["text"].split("\n\n") == [
        "25 days passed, from [[Winter 12, 3031]] to [[Winter 37, 3031]].",
        "## Events",
        "- Market, on [[Winter 13, 3031]], and 2 more times\n- Eel fair, on [[Winter 14, 3031]]",
        "## Encounters",
        "- Brawl, on [[Winter 37, 3031]]",
        "## Levels gained",
        "- [[Lira]]: Singing to level 3",
        "## Notable rolls",
        "- [[Lira]], Singing (for the queen): a success at a chance of 5%",
        "## New in the journal",
        "- [[Hovair]] (place)\n",
    ]
    assert "unwritten" not in render(table.player, recap(table.dm))


def test_two_recaps_on_one_day_repeat_nothing_and_lose_nothing(table):
    lira, today = make_character(table.player, skills="Singing 1", points=500), table.campaign.day
    brawl = prepare(table.dm, "Brawl", lira)

    def evening(name):
        announce(table.dm, f"{name} fair", today)
        write(table.player, f"{name} page")
        rolled(table.player, lira, "fumble", note=f"{name} roll")
        buy_level(table.player, lira, "Singing")
        next_round(table.dm, brawl)

    evening("Early")
    first = recap(table.dm).text
    assert news(table.dm) == NOTHING_NEW
    evening("Late")
    second = recap(table.player)
    words = ["Early", "Late", "Brawl", "level 2", "level 3"]
    assert [first.count(word) for word in words] == [3, 0, 1, 1, 0]
    assert [second.text.count(word) for word in words] == [0, 3, 0, 0, 1]
    assert second.title == "Session 2"


def test_what_happens_while_the_editor_is_open_goes_into_the_next_recap(table):
    write(table.dm, "Before")
    editor = visit(table.player, campaign_url("journal:new", table, kind="recap"))
    write(table.dm, "Meanwhile")
    go(table.dm, 1)
    editor.send()
    assert "[[Before]]" in Page.objects.get(kind="recap").text
    assert news(table.dm) == (
        "1 day passed, from [[Winter 12, 3031]] to [[Winter 13, 3031]].\n\n"
        "## New in the journal\n\n- [[Meanwhile]] (note)\n"
    )


def test_a_draft_holds_no_secret_whoever_asks(table):
    recap(table.dm)
    Campaign.objects.update(open_sheets=False)
    lira = make_character(table.player, skills="Singing 1", points=500)
    harl = make_character(table.dm, "Harl", skills="Singing 1", points=500)
    for who, character in ((table.player, lira), (table.dm, harl)):
        buy_level(who, character, "Singing")
        rolled(who, character, "fumble", audience=Audience.CHOSEN)
        write(who, "Diary", visibility="author")
        announce(who, "Tryst", table.campaign.day, visibility="author")
    write(table.dm, "Plot", kind="recap", visibility="dm")
    write(table.dm, "Letter", visibility="chosen", readers=[table.player.user])
    announce(table.dm, "Ambush", table.campaign.day, visibility="dm")
    prepare(table.dm, "Trap", harl)
    assert news(table.dm) == news(table.player) == NOTHING_NEW
    table.campaign.pages.update(author=None)
    table.campaign.events.update(author=None)
    assert (news(table.dm), draft(table.dm)["title"]) == (NOTHING_NEW, "Session 2")


def test_what_is_revealed_later_is_news_then(table):
    plot = write(table.dm, "Plot", visibility="dm")
    ambush = announce(table.dm, "Ambush", table.campaign.day, visibility="dm")
    recap(table.dm)
    pages.reveal(table.dm, uuid4(), page=plot)
    public = replace(events.Details.of(ambush), visibility="everyone")
    events.change(table.dm, uuid4(), event=ambush, details=public)
    told = recap(table.dm).text
    assert "[[Plot]]" in told
    assert "Ambush" in told
    events.change(table.dm, uuid4(), event=ambush, details=replace(public, text="At dusk"))
    assert news(table.dm) == NOTHING_NEW


def test_an_event_brought_forward_to_today_is_news(table):
    fair = announce(table.dm, "Fair", table.campaign.day + 9)
    recap(table.dm)
    events.change(table.dm, uuid4(), event=fair, details=events.Details("Fair", table.campaign.day))
    assert "Fair" in news(table.dm)


def test_undone_days_are_not_news_and_a_recaps_own_date_moves_nothing(table):
    announce(table.dm, "Fair", table.campaign.day + 2)
    recap(table.dm, day=table.campaign.day - 100)
    undo(table.dm, go(table.dm, 5))
    assert news(table.dm) == NOTHING_NEW


def test_a_deleted_recap_gives_its_news_back(table):
    write(table.dm, "Hovair")
    pages.delete(table.dm, uuid4(), page=recap(table.dm))
    assert "[[Hovair]]" in news(table.dm)


def test_names_stay_text(table):
    titles = ["1. *Eel* [fair](x) \\ `now`", "# Up", "- _down_", "> ~~out~~"]
    for title in titles:
        announce(table.dm, title, table.campaign.day)
    write(table.dm, "The [old] inn | yard")
    html = render(table.player, recap(table.dm))
    text = strip_tags(html).replace("&gt;", ">")
    assert [title for title in titles if f"{title}, on" not in text] == []
    assert (html.count("<li>"), html.count("to-page")) == (5, 1)


def test_a_very_long_list_keeps_its_latest_and_counts_the_rest(table):
    Page.objects.bulk_create(Page(campaign=table.campaign, title=f"Leaf {n}") for n in range(53))
    lines = news(table.dm).splitlines()
    assert lines[4:6] == ["- 3 earlier, and then:", "- [[Leaf 3]] (note)"]
