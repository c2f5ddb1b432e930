from uuid import uuid4

import pytest

from characters.creation.services import start
from characters.models import Character, Portrait
from characters.points.services import award
from characters.sheet.services import set_portrait
from characters.templatetags.creation import review_of
from rules.errors import Refusal
from tenday.deleting.purging import purge
from tests.characters.pages import campaign_url, fresh, queries, url, visit
from tests.factories import client_for, form, make_character
from tests.tenday.deleting.support import (
    a_month_later,
    delete,
    recently_deleted,
    restore,
    restoring,
    wait,
)


def test_a_player_deletes_their_character_and_gets_it_back_whole(table):
    lira = make_character(table.player, skills="Singing 2", points=7, notes="Fears geese")
    set_portrait(table.player, uuid4(), character=lira, jpeg=b"jpeg")
    assert url("delete", lira) in visit(table.player, url("sheet", lira)).html

    asking = visit(table.player, url("delete", lira))
    assert "You can undo this for 30 days" in asking.text
    asking.send()
    assert visit(table.dm, url("sheet", lira)).status == 404
    assert "Lira" not in visit(table.dm, campaign_url("characters:list", table)).text

    listed = recently_deleted(table.player, table)
    assert "Lira Character · 30 days left" in listed.text
    assert "Fears geese" in listed.send(restoring("character", lira)).text
    assert fresh(lira).state == lira.state
    assert bytes(Portrait.objects.get().jpeg) == b"jpeg"
    history = [str(entry) for entry in lira.entries.order_by("pk")]
    assert history == ["Entered from paper", "Approved", "Deleted", "Restored"]


def test_each_is_listed_only_for_those_who_may_restore_it(table):
    own, struck = make_character(table.player, "Lira"), make_character(table.player, "Tam")
    npc = make_character(table.dm, "Spy")
    delete(table.player, own)
    delete(table.dm, struck)
    delete(table.dm, npc)

    for member, expected in (
        (table.dm, {own, struck, npc}),
        (table.player, {own}),
        (table.other, set()),
    ):
        text = recently_deleted(member, table).text
        for character in (own, struck, npc):
            assert (character.name in text) == (character in expected)
    for member, character in ((table.player, struck), (table.player, npc), (table.other, own)):
        assert client_for(member).post(restoring("character", character), form()).status_code == 404


def test_restoring_twice_restores_once(table):
    delete(table.player, lira := make_character(table.player))
    client = client_for(table.player)
    for _ in range(2):
        assert client.post(restoring("character", lira), form()).url == lira.get_absolute_url()
    assert lira.entries.filter(summary="Restored").count() == 1


def test_the_last_hour_counts_and_then_a_restore_is_refused_even_before_the_purge(table):
    delete(table.player, lira := make_character(table.player))
    wait(days=29, hours=23)
    purge()
    listed = recently_deleted(table.player, table)
    assert "1 day left" in listed.text

    wait(hours=1)
    assert "can no longer be restored" in listed.send(restoring("character", lira)).text
    assert "Lira" not in recently_deleted(table.player, table).text
    purge()
    assert not Character.everyone.exists()


def test_a_form_that_was_opened_before_the_deletion_is_refused(table):
    delete(table.dm, lira := make_character(table.player))
    with pytest.raises(Refusal, match="Lira has been deleted"):
        award(table.dm, uuid4(), characters=[lira], points=1, reason="")


def test_deleting_a_draft_is_no_way_to_roll_again_unseen(table):
    def begin(name):
        return start(table.player, uuid4(), name=name, owner=table.player.user).entries.get()

    delete(table.player, first := begin("Unlucky").character)
    second = begin("Lucky").character

    assert review_of(second).report["Also rolled by this player"] == "Unlucky (deleted)"
    with pytest.raises(Refusal, match="You are still making Lucky"):
        restore(table.player, first)


def test_the_purge_spares_the_living(table):
    lira, tam = make_character(table.player), make_character(table.other, "Tam")
    delete(table.player, lira)
    a_month_later()
    assert list(Character.everyone.all()) == [tam]


def test_the_list_takes_no_more_queries_for_more_rows(table):
    counts = []
    for _ in range(2):
        for _ in range(3):
            delete(table.player, make_character(table.player))
        counts.append(queries(table.player, campaign_url("deleted:index", table)))
    assert counts[0] == counts[1]
