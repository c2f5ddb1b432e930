"""Pages, their pictures, and calendar events."""

from uuid import uuid4

import pytest
from django.utils import timezone

from calendar_app.events import services as events
from calendar_app.models import Event
from journal.models import Page, Picture
from journal.prose.access import visible_links
from journal.prose.links import bind
from tenday.deleting.purging import purge
from tests.characters.pages import campaign_url, visit
from tests.factories import client_for, form, make_character
from tests.tenday.deleting.support import (
    a_month_later,
    delete,
    recently_deleted,
    restore,
    restoring,
    wait,
    written,
)


def bin_(*pages):
    Page.objects.filter(pk__in=[page.pk for page in pages]).update(deleted_at=timezone.now())


def linked(member):
    links = visible_links(member).exclude(to_page=None, to_character=None)
    return {link.to_page or link.to_character for link in links}


def test_links_come_back_with_what_they_pointed_to(table):
    inn, lira = written(table.player, "The inn"), make_character(table.player)
    written(table.other, "Recap", text="[[Lira]] sang at [[The inn]].")
    visit(table.player, campaign_url("journal:delete", table, inn.pk)).send()
    delete(table.player, lira)
    assert linked(table.other) == set()

    recently_deleted(table.player, table).send(restoring("page", inn))
    restore(table.player, lira)
    assert linked(table.other) == {inn, lira}


@pytest.mark.slow
def test_a_page_is_listed_only_for_those_who_could_read_it_and_may_restore_it(table):
    shared = written(table.player, "Tavern")
    diary = written(table.player, "Diary", visibility="author")
    plot = written(table.dm, "Plot", visibility="dm")
    bin_(shared, diary, plot)

    for member, own in (
        (table.dm, {shared, plot}),
        (table.player, {shared, diary}),
        (table.other, ()),
    ):
        text = recently_deleted(member, table).text
        for page in (shared, diary, plot):
            assert (page.title in text) == (page in own)
            if page not in own:
                assert client_for(member).post(restoring("page", page), form()).status_code == 404


def test_a_page_past_its_time_is_refused_and_then_purged(table):
    inn = written(table.player, "The inn")
    recap = written(table.other, "Recap", text="At [[The inn]].")
    bin_(inn)
    listed = recently_deleted(table.player, table)
    wait(days=30)
    assert "can no longer be restored" in listed.send(restoring("page", inn)).text
    purge()
    assert list(Page.objects.all()) == [recap]
    assert visit(table.other, recap.get_absolute_url()).status == 200


def test_a_picture_goes_only_when_no_page_version_or_fresh_draft_could_show_it(table):
    def upload():
        picture = table.campaign.pictures.create(uploader=table.dm.user, content=b"webp")
        return picture, f"![](picture:{picture.token})"

    (_, lone), (shared, twice), (earlier, once), (waiting, kept), _ = (upload() for _ in range(5))
    bin_(written(table.dm, "Old map", text=lone + twice))
    written(table.dm, "New map", dm_text=twice)
    edited = written(table.dm, "Edited", text=once)
    edited.text = "No picture now."
    bind(table.dm, edited)
    wait(days=30)
    bin_(written(table.dm, "Deleted today", text=kept))
    fresh, _ = upload()

    purge()
    assert set(Picture.objects.all()) == {shared, earlier, waiting, fresh}


def test_an_event_can_be_restored_by_its_author_until_it_is_purged(table):
    details = events.Details("Tryst", table.campaign.day, visibility="author")
    events.add(table.player, uuid4(), details=details)
    tryst = Event.objects.get()
    visit(table.player, campaign_url("calendar:delete_event", table, tryst.pk)).send()
    assert visit(table.player, tryst.get_absolute_url()).status == 404
    assert "Tryst" not in recently_deleted(table.dm, table).text

    recently_deleted(table.player, table).send(restoring("event", tryst))
    assert events.Details.of(Event.objects.get()) == details

    events.delete(table.player, uuid4(), event=tryst)
    a_month_later()
    assert not Event.everything.exists()
