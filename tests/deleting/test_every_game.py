"""Each demo campaign's pages all open after each kind of deletion, and after the purge."""

from uuid import uuid4

from django.db.models import Count
from django.utils import timezone

from campaign.models import Campaign, Role, User
from campaign.people.services import delete_campaign
from characters.models import Character
from characters.printing.printout import Printout
from journal.models import Page
from tenday.deleting.accounts.services import delete_account
from tenday.demo import ensure_demo
from tests.deleting.support import a_month_later, delete, out_of_step
from tests.site.crawling import everything
from tests.site.test_every_game import crawl

# These show nothing that can be deleted, and take most of a crawl's time.
UNAFFECTED = ("compendium:", "house_rules:", "characters:deed", "characters:spend", "rolls:roll")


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


def test_every_page_opens_after_each_kind_of_deletion_and_after_the_purge(db, monkeypatch):
    monkeypatch.setattr(Printout, "pdf", lambda *_: b"")
    ensure_demo("crawled")
    gone = []
    for campaign in Campaign.objects.all():
        cast = campaign.characters.annotate(made=Count("rolls")).order_by("-made", "pk")
        for character in [cast.filter(is_npc=False).first(), *cast.filter(is_npc=True)]:
            delete(dm_of(campaign), character)
            gone.append(character)
    pages = list(Page.objects.order_by("pk"))[::2]
    Page.objects.filter(pk__in=[page.pk for page in pages]).update(deleted_at=timezone.now())
    shunned = [each.get_absolute_url() for each in (*gone, *pages)]
    delete_account(User.objects.get(username="player2"))
    assert broken_pages(shunned) == {}

    ledgers = {each: each.entries.count() for each in Character.objects.all()}
    a_month_later()
    assert broken_pages(shunned) == {}
    assert {each: each.entries.count() for each in Character.objects.all()} == ledgers
    assert out_of_step() == []

    for campaign in Campaign.objects.all():
        delete_campaign(dm_of(campaign), uuid4())
    a_month_later()
    left = {model.__name__: len(rows) for model, rows in everything().items() if rows}
    assert left.keys() == {"User", "Permission", "ContentType"}
    assert left["User"] == 5
