"""A cache must never show: whatever has changed, and whoever looked first."""

import re
from uuid import uuid4

import pytest
from django.test import override_settings
from django.urls import reverse

from campaign.audience import Audience
from campaign.events import outbox
from campaign.models import Campaign, Role, User
from characters.models import Character, Roll, Status
from characters.printing.printout import PaperSize, Printout
from downtime.advancing.services import undo_advance
from tenday.demo import PEOPLE, table_talk
from tenday.demo.world_of_empire import Story
from tests.factories import client_for, seat

NO_CACHE = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
ONE_TIME = re.compile(r'(name="(?:once|csrfmiddlewaretoken)" value=)"[^"]*"')
OF_THE_CAMPAIGN = ("campaign_home", "characters:list", "calendar:year", "rolls:log", "screen:index")


def changes(story):
    """Each step changes something else that a cached part shows."""
    lira = Character.objects.filter(pk=story.cast["lira"][1].pk)
    yield "nothing"
    story.spend("lira", "Singing", lira.get().state.points)
    story.wound("lira", "Broken arm", minus=3, days=20)
    yield "the sheet"
    lira.update(name="Lyra", notes="Owes Oren a fiddle.")
    User.objects.filter(username="player2").update(display_name="Benedict")
    Roll.objects.filter(audience=Audience.DM).update(audience=Audience.EVERYONE)
    story.dm.campaign.events.update(title="Moved", visibility="dm")
    outbox.refresh(story.dm.campaign)
    yield "names and audiences"
    undone = story.dm.campaign.actions.filter(kind="advance").latest("pk")
    story.advance(1, "town")
    undo_advance(story.dm, uuid4(), advance_id=undone.advance.pk + 1)
    story.advance(2, "town")
    Campaign.objects.update(open_sheets=False)
    outbox.refresh(story.dm.campaign)
    yield "the day, and closed sheets"
    Campaign.objects.update(house_rules={"skills": {"singing": {"name": "Crooning"}}})
    lira.update(owner=story.seats["player2"].user)
    yield "the rules, and the owner"
    lira.update(status=Status.RETIRED)
    Campaign.objects.update(archived=True, name="Over")
    yield "the end"


@pytest.mark.slow
def test_every_cached_page_is_what_it_would_be_without_a_cache(db, monkeypatch):
    monkeypatch.setattr(Printout, "pdf", lambda self, *_: self.html(PaperSize.A4, None).encode())
    story = Story({login: User.objects.create(username=login) for login in PEOPLE})
    story.play()
    table_talk.play(story)
    campaign, lira = story.dm.campaign, story.cast["lira"][1]
    spectator = seat(campaign, "spectator", Role.SPECTATOR)
    viewers = [story.dm, story.seats["player1"], story.seats["player2"], spectator]
    addresses = [reverse(route, args=[campaign.pk]) for route in OF_THE_CAMPAIGN]
    addresses += [lira.get_absolute_url(), reverse("characters:pdf", args=[campaign.pk, lira.pk])]
    addresses.append(reverse("screen:index", args=[campaign.pk], query={"tap": "roll"}))

    for change in changes(story):
        for member in viewers:
            client = client_for(member)
            for address in addresses:
                cached = client.get(address).content.decode()
                with override_settings(CACHES={"default": NO_CACHE, "pdfs": NO_CACHE}):
                    plain = client.get(address).content.decode()
                same = ONE_TIME.sub("", cached).split() == ONE_TIME.sub("", plain).split()
                assert same, f"{address}, for {member}, after a change of {change}"
