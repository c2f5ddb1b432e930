"""The DM's screen, the compendium, the PDF and a new campaign, in a game with panels."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.games.compendium.search import search
from campaign.models import Campaign
from characters.operations.services import perform
from characters.printing.layout import TickBoxes
from characters.printing.printout import Printout
from rules.sheet.panels import PanelLine
from rules.systems import GAMES, get_system
from tests.characters.pages import campaign_url, fresh, visit
from tests.characters.printing.reading import text_of


def test_the_screen_sums_up_leading_panels_and_shows_the_partys(table, wren):
    perform(table.player, uuid4(), character=wren, key="burn", answers={"hours": 5})
    text = visit(table.dm, campaign_url("screen:index", table)).text
    assert "Warning: Oil 1 of 6" in text
    assert "Light Oil between them 1 hours" in text
    assert not any(word in text for word in ("Reach", "Nights", "Vices"))


def test_a_skill_shows_its_charts_and_only_the_facts_that_its_game_has(table):
    text = visit(table.player, campaign_url("compendium:skill", table, "hunting")).text
    assert "Chance Nerve modifier + skill Quarry Modifier A hare +10 A lynx −25" in text
    assert not any(word in text for word in ("Difficulty", "Base cost", "level"))


def test_a_chart_has_a_page_of_its_own_and_is_found_by_its_rows(table):
    [hit] = search(table.campaign.system.rulebook, "lynx")
    text = visit(table.player, campaign_url("compendium:read_chart", table, hit.entry.key)).text
    assert "A lynx −25 See also Hunting" in text


@pytest.mark.parametrize("key", list(GAMES))
def test_articles_refer_only_to_what_their_game_has(key):
    book = get_system(key).rulebook
    known = {f"skill:{key}" for key in book.skills} | {f"stat:{key}" for key in book.stats}
    for article in book.articles.values():
        assert set(article.charts) <= book.charts.keys()
        assert set(article.about) <= known


def test_the_pdf_has_the_panels_and_needs_no_reminder(table, wren):
    text = text_of(Printout(fresh(wren).sheet, "Wren").pdf())
    for printed in ("Lamp Oil 6 of 6", "Chance Skill", "Hunting 39% 34%", "12 crowns"):
        assert printed in text
    assert not any(word in text for word in ("Level", "Paid", "Rank", "Nights"))


@pytest.mark.parametrize(
    ("line", "boxes"),
    [
        (PanelLine("Stamina", gauge=(15, 22), drains=True), TickBoxes(7, 15)),
        (PanelLine("Critical", gauge=(-3, 10), drains=True), TickBoxes(10, 0)),
        (PanelLine("Hours", gauge=(12, 40)), TickBoxes(12, 28)),
        (PanelLine("Load", gauge=(30, 1200)), None),
        (PanelLine("Nothing", gauge=(0, 0)), None),
    ],
)
def test_a_gauge_is_printed_with_boxes_for_what_is_yet_to_tick(line, boxes):
    assert TickBoxes.for_gauge(line) == boxes


@pytest.mark.parametrize("key", list(GAMES))
def test_a_new_campaign_chooses_its_game_by_its_summary(table, key):
    book = get_system(key).rulebook
    page = visit(table.outsider, reverse("new_campaign"))
    assert book.summary
    assert f"{book.name} {book.summary}" in page.text
    home = page.send(name="Afresh", game=key)
    campaign = Campaign.objects.get(name="Afresh")
    assert campaign.game == key
    assert f"This campaign plays {book.name}" in home.text
    assert (
        book.summary in visit(table.outsider, reverse("people:settings", args=[campaign.pk])).text
    )
