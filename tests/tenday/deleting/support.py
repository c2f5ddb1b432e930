from datetime import timedelta
from uuid import uuid4

from django.db.models import F
from django.urls import reverse

from calendar_app.models import Event
from campaign.models import Campaign
from characters import ledger
from characters.deleting import services
from characters.models import Character
from journal.models import Page, Picture
from journal.pages.services import write
from journal.prose.links import bind
from table.encounters.models import Encounter
from tenday.deleting.purging import purge
from tests.characters.pages import campaign_url, visit


def delete(member, character):
    services.delete(member, uuid4(), character=character)


def restore(member, character):
    services.restore(member, uuid4(), character=character)


def wait(**time):
    """Let time pass for all that is deleted, and for pictures."""
    for rows in (
        Campaign.everything,
        Character.everyone,
        Event.everything,
        Page.objects,
        Encounter.everything,
    ):
        rows.update(deleted_at=F("deleted_at") - timedelta(**time))
    Picture.objects.update(created_at=F("created_at") - timedelta(**time))


def a_month_later():
    wait(days=30)
    purge()


def recently_deleted(member, table):
    return visit(member, campaign_url("deleted:index", table))


def restoring(kind, row):
    return reverse(f"deleted:{kind}", args=[row.campaign_id, row.pk])


def written(member, title, **more):
    page = write(member, uuid4(), title=title, **more).versions.get().page
    bind(member, page)
    return page


def out_of_step():
    """The characters, deleted or not, whose ledgers do not add up to their sheets."""
    cast = Character.everyone.all()
    return [each for each in cast if ledger.replay(each.entries.order_by("pk")) != each.state]
