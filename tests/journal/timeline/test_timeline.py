import re
from html import unescape
from uuid import uuid4

import pytest

from campaign.audience import Audience
from campaign.models import Campaign
from characters import ledger
from characters.history.services import undo as undo_entry
from characters.models import Milestone
from downtime.reports.models import Report
from journal.models import Page
from journal.timeline.recaps import draft
from rules.catalogue.held import HeldSkill
from rules.systems import GAMES
from tests.characters.pages import campaign_url, queries, visit
from tests.downtime.advancing.support import go, student, undo
from tests.factories import make_character
from tests.journal.timeline.support import (
    announce,
    buy_level,
    next_round,
    prepare,
    rolled,
    seen,
    write,
)


def timeline(who, **query):
    return visit(who, campaign_url("journal:timeline", who, **query))


def test_it_joins_everything_under_the_worlds_dates_with_the_newest_first(table):
    lira, today = make_character(table.player, skills="Singing 1", points=500), table.campaign.day
    write(table.player, "The founding", day=today - 365)
    write(table.player, "Undated")
    announce(table.dm, "Eel fair", today + 1)
    announce(table.dm, "Yet to come", today + 3)
    buy_level(table.player, lira, "Singing")
    go(table.dm, 2)
    rolled(table.player, lira, "fumble")
    text = timeline(table.other).text
    assert re.search(
        "3031 .* Winter 14 today Lira rolled Singing A fumble .*Winter 13 yesterday Eel fair .*"
        "Winter 12 2 days ago Lira reached level 2 in Singing 3030 .* Winter 12 .* The founding",
        text,
    )
    assert "Undated" not in text
    assert "Yet to come" not in text


@pytest.mark.parametrize(
    ("result", "chance", "why"),
    [
        ("fumble", 0.5, "a fumble"),
        ("success", 0.2, "a success at a chance of 20%"),
        ("success", 0.21, None),
        ("failure", 0.9, "a failure despite a chance of 90%"),
        ("failure", 0.89, None),
    ],
)
def test_a_fumble_or_an_upset_is_notable(table, result, chance, why):
    rolled(table.player, make_character(table.player, skills="Singing 1"), result, chance)
    assert [each.why for each in seen(table.other, "rolls")] == ([why] if why else [])


def test_an_upset_does_not_tell_the_odds_of_a_closed_sheet(table):
    lira, harl = (make_character(who, skills="Singing 1") for who in (table.player, table.dm))
    rolled(table.player, lira, "success", 0.1, opponent=harl)
    rolled(table.dm, harl, "failure", 0.95)
    rolled(table.player, lira, "success", 0.1)
    Campaign.objects.update(open_sheets=False)
    assert [len(seen(who, "rolls")) for who in (table.dm, table.player, table.other)] == [3, 1, 0]


def test_a_blind_roll_is_not_notable_even_to_its_roller(table):
    lira = make_character(table.player, skills="Singing 1")
    rolled(table.player, lira, "fumble", audience=Audience.DM)
    rolled(table.player, lira, "fumble", audience=Audience.CHOSEN)
    assert [len(seen(who, "rolls")) for who in (table.dm, table.player, table.other)] == [2, 1, 0]


def test_a_player_sees_no_trace_of_what_is_hidden(table):
    today, before = table.campaign.day, timeline(table.player).text
    harl = make_character(table.dm, "Harl", skills="Singing 1", points=500)
    buy_level(table.dm, harl, "Singing")
    write(table.dm, "Plot", day=today, visibility="dm")
    write(table.other, "Diary", day=today, visibility="author")
    announce(table.dm, "Ambush", today, visibility="dm")
    prepare(table.dm, "Trap", harl)
    assert timeline(table.player).text == before
    assert re.search("Plot .* Ambush .* Harl reached", timeline(table.dm).text)
    assert timeline(table.player, character=harl.pk).errors


def test_an_undone_purchase_or_advance_leaves_no_level(table):
    lira = student(table.player, points=500)
    entry = buy_level(table.player, lira, "Singing")
    assert [(gain.skill, gain.level) for gain in seen(table.dm, "levels")] == [("Singing", 2)]
    undo_entry(table.player, uuid4(), entry=entry)
    step = go(table.dm, 300)
    reached = Milestone.objects.order_by("-day", "-pk").values_list("day", "skill", "level")
    assert [(g.day, g.skill, g.level) for g in seen(table.dm, "levels")] == list(reached) != []
    undo(table.dm, step)
    assert seen(table.dm, "levels") == []


@pytest.mark.parametrize(
    ("levels", "steps", "gains"),
    [
        ([4, 3], [{"skill": "Singing", "before": 5, "after": 3}], []),
        ([4, 5, 6], [{"skill": "Singing", "before": 5, "after": 6}], [6, 5]),
        ([0, 1], [{"skill": "Singing", "before": None, "after": 1}], [1, 0]),
        ([6, 5], [], [6]),
        ([4, 5], [], [5]),
    ],
)
def test_a_level_lost_is_not_a_gain(table, levels, steps, gains):
    lira, act = student(table.player), go(table.dm, 5).action
    Milestone.objects.all().delete()
    Report.objects.update(told={"steps": steps})
    for day, level in enumerate(levels, act.day + 1):
        lira.milestones.create(action=act, day=day, skill="Singing", level=level)
    assert [gain.level for gain in seen(table.dm, "levels")] == gains


def test_a_frequent_event_shows_once_and_a_yearly_one_each_year_of_the_campaign(table):
    today = table.campaign.day
    announce(table.dm, "Market", today, repeats="ten-daily")
    announce(table.dm, "Feast", today + 1 - 100 * 365, repeats="yearly")
    go(table.dm, 400)
    found = [(each.occurrence.title, each.day - today) for each in seen(table.player, "events")]
    assert found == [("Feast", 366), ("Feast", 1), ("Market", 0), ("Feast", 1 - 36_500)]


def test_filters_narrow_by_kind_character_and_date(table):
    lira, today = make_character(table.player), table.campaign.day
    write(table.dm, "Hers", day=today, text="[[Lira]]")
    write(table.dm, "Older", day=today - 5, dm_text="[[Lira]]")
    announce(table.dm, "Fair", today - 2)
    next_round(table.dm, prepare(table.dm, "Brawl", lira))

    def shown(**query):
        return re.findall("Hers|Older|Fair|Brawl", timeline(table.player, **query).text)

    assert shown() == ["Hers", "Brawl", "Fair", "Older"]
    assert shown(show="pages") == ["Hers", "Older"]
    assert shown(character=lira.pk) == ["Hers", "Brawl"]
    assert shown(**{"from": " winter 8", "to": "Winter 10"}) == ["Fair"]
    assert shown(to="Smarch 1") == shown(show="nonsense") == []
    assert shown(before="nonsense") == shown(before="9999999999.0") == shown()
    assert shown(before="-9999999999.0") == []
    backwards = timeline(table.player, **{"from": "Winter 9", "to": "Winter 8"})
    assert backwards.errors == {"filter_to": "That is before the first day."}


def test_a_day_in_the_calendar_lists_its_pages(table):
    today = table.campaign.day
    write(table.dm, "Setting out", day=today)
    write(table.dm, "Plot", day=today, visibility="dm")
    write(table.dm, "Later on", day=today + 1)
    text = visit(table.player, campaign_url("calendar:day", table, today)).text
    assert re.findall("Setting out|Plot|Later on", text) == ["Setting out"]


def test_paging_repeats_and_skips_nothing_however_crowded_a_day_is(table):
    days = [0] * 250 + [*range(-1, -3650, -40)]
    Page.objects.bulk_create(
        Page(campaign=table.campaign, title=f"Leaf {n}", day=table.campaign.day + day)
        for n, day in enumerate(days)
    )
    found, query = [], ""
    while query is not None:
        page = visit(table.player, campaign_url("journal:timeline", table) + query)
        found += map(int, re.findall(r"Leaf (\d+)", page.text))
        older = re.search(r'href="([^"]+)">Older', page.html)
        query = older and unescape(older[1])
    assert found == [*range(249, -1, -1), *range(250, len(days))]


def test_queries_do_not_grow_with_the_story(table):
    lira = student(table.player, points=5000)

    def play():
        write(table.dm, "Recap", day=table.campaign.day)
        announce(table.dm, "Fair", table.campaign.day)
        buy_level(table.player, lira, "Singing")
        rolled(table.player, lira, "fumble")
        go(table.dm, 300)
        return queries(table.player, campaign_url("journal:timeline", table))

    assert play() == play() == play()


@pytest.mark.parametrize("game", GAMES)
def test_a_level_is_told_in_the_games_words(table, game):
    lira, rulebook = make_character(table.player), table.campaign.system.rulebook
    skill = next(skill for skill in rulebook.skills.values() if not skill.subject)
    act = table.campaign.actions.create(kind="deed", key=uuid4(), day=table.campaign.day)
    ledger.record(act, lira, lira.state.put("skills", skill.key, HeldSkill(level=70)), "Practice")
    level = "70%" if game in ("percentile", "wildspace") else "level 70"
    assert f"Lira reached {level} in {skill.name}" in timeline(table.player).text
    assert f"[[Lira]]: {skill.name} to {level}" in draft(table.dm)["text"]
