from uuid import uuid4

import pytest
from django.urls import reverse

from characters.models import Character
from rules.checks.rolls import Attempt
from rules.expressions.dice import FixedDice
from table.calls import services as calls
from tests.characters.pages import campaign_url, visit
from tests.factories import client_for, form, make_character


@pytest.fixture
def game():
    return "the-game"


@pytest.fixture
def ada(table):
    return make_character(table.player, "Ada", points=30)


def now(character):
    return Character.objects.get(pk=character.pk)


def do(member, character, key, **fields):
    url = reverse("characters:deed", args=[character.campaign_id, character.pk, key])
    operation = now(character).sheet.operation(key)
    return client_for(member).post(url, form(quote=operation.quote, **fields))


def test_a_player_asks_for_xp_and_only_the_dm_answers(table, ada):
    assert do(table.player, ada, "renown", points=5).status_code == 403
    do(table.dm, ada, "renown", points=5, name="<b>the Monk</b>")
    do(table.player, ada, "convert-renown", epithet="bthemonkb", xp=1)
    screen = client_for(table.dm).get(f"/campaigns/{table.campaign.pk}/screen/").text
    assert "Asks to turn renown into 1 XP" in screen
    assert "<b>the Monk" not in screen
    assert do(table.player, ada, "answer:bthemonkb", answer="approve").status_code == 403
    do(table.dm, ada, "answer:bthemonkb", answer="approve")
    assert now(ada).state.points == 31


def test_a_called_feat_takes_the_dms_difficulty_and_strains_from_today(table, ada):
    attempt = Attempt(what="stat:psyche", answers={"difficulty": "nearly_impossible"})
    calls.call_for(table.dm, uuid4(), characters=[ada], attempt=attempt, title="Psyche Feat")
    calls.answer_rest(table.dm, uuid4(), call=table.campaign.calls.get(), dice=FixedDice(9))
    [strain] = now(ada).state.conditions.values()
    assert (strain.name, strain.ends) == ("Strained Psyche", table.campaign.day + 14)


def test_every_button_of_a_full_sheet_opens(table, ada):
    do(table.dm, ada, "renown", points=12, name="the Monk")
    do(table.player, ada, "new-epithet", name="Звезда")
    do(table.dm, ada, "local-renown", name="Wanted / York", levels=2)
    do(table.dm, ada, "alignment", lawfulness=0, ethics=10)
    do(table.player, ada, "henchman", name="Odo / the porter", level=0, where="here")
    sheet, client, args = now(ada).sheet, client_for(table.dm), [table.campaign.pk, ada.pk]
    carriers = [one for panel in sheet.panels for one in (panel, *panel.lines)]
    rolls = [reverse("rolls:roll", args=[*args, b.what]) for one in carriers for b in one.rolls]
    operations = [
        reverse("characters:deed", args=[*args, operation.key])
        for operation in sheet.all_operations
    ]
    assert sheet.operation("retainer:odotheporter")
    assert sheet.operation("merge-epithets")
    for url in (*rolls, *operations):
        assert 'name="once"' in client.get(url).text, url


def test_the_history_counts_in_xp(table, ada):
    do(table.player, ada, "raise:fitness")
    url = reverse("characters:history", args=[table.campaign.pk, ada.pk])
    page = client_for(table.player).get(url).text
    assert "<b>−26</b> <small>XP</small>" in page


def test_the_screen_calls_a_feat_score_a_feat(table):
    make_character(table.dm, "Garrick", stats={"fitness": 15})
    assert "Fitness Feat 12" in visit(table.dm, campaign_url("screen:index", table)).text


def test_a_party_panel_leads_to_the_sheet(table, ada):
    do(table.dm, ada, "renown", points=5, name="the Monk")
    screen = client_for(table.dm).get(campaign_url("screen:index", table)).text
    assert f'<a href="{ada.get_absolute_url()}#panel-renown">Ada: the Monk</a>' in screen
