"""Each demo campaign's pages all open after each kind of deletion, and after the purge."""

from uuid import uuid4

import pytest
from django.db.models import Count
from django.utils import timezone

from campaign.models import Campaign, Role, User
from campaign.people.services import delete_campaign
from characters.models import Character
from characters.printing.printout import Printout
from journal.models import Page
from tenday.deleting.accounts import delete_account
from tenday.demo import ensure_demo
from tests.site.crawling import everything
from tests.site.test_every_game import crawl
from tests.tenday.deleting.support import a_month_later, delete, out_of_step

# These show nothing that can be deleted, and take most of a crawl's time.
UNAFFECTED = (
    "compendium:",
    "house_rules:",
    "calendar:edit",
    "characters:deed",
    "characters:spend",
    "characters:other_skills",
    "rolls:roll",
)


def dm_of(campaign):
    return campaign.members.get(role=Role.DM)


def broken_pages(shunned):
    """Those that fail, and those that still link to something that is gone."""
    wrong = {}
    for campaign in Campaign.objects.all():
        for member in (dm_of(campaign), campaign.members.filter(role=Role.PLAYER).earliest("pk")):
            for _, address, page in crawl(member, skip=UNAFFECTED):
                dead = [link for link in shunned if f'"{link}' in page.html]
                if page.status != 200 or dead:
                    wrong[member.role, address] = dead or page.status
    return wrong


def delete_some():
    """Each party's busiest character, every other NPC and every third page."""
    gone = []
    for campaign in Campaign.objects.all():
        cast = campaign.characters.annotate(made=Count("rolls")).order_by("-made", "pk")
        for character in [cast.filter(is_npc=False).first(), *cast.filter(is_npc=True)[::2]]:
            delete(dm_of(campaign), character)
            gone.append(character)
    pages = Page.objects.order_by("pk")[::3]
    Page.objects.filter(pk__in=[page.pk for page in pages]).update(deleted_at=timezone.now())
    return [each.get_absolute_url() for each in (*gone, *pages)]


def ledgers():
    return dict(Character.objects.annotate(lines=Count("entries")).values_list("pk", "lines"))


@pytest.mark.slow
def test_every_page_opens_with_the_deleted_the_purged_and_a_former_member(db, monkeypatch):
    monkeypatch.setattr(Printout, "pdf", lambda *_: b"")
    ensure_demo("crawled")
    purged, before = delete_some(), ledgers()
    a_month_later()
    assert ledgers() == before
    delete_account(User.objects.get(username="player2"))

    assert broken_pages(purged + delete_some()) == {}
    assert out_of_step() == []

    for campaign in Campaign.objects.all():
        delete_campaign(dm_of(campaign), uuid4())
    a_month_later()
    left = {model.__name__: len(rows) for model, rows in everything().items() if rows}
    assert left.keys() == {"User", "Permission", "ContentType"}
    assert left["User"] == 5
