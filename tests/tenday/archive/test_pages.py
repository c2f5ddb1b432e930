"""Export and import from the browser, and handing the players their places."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Role
from campaign.people.services import change_role, leave
from journal.access import visible_pages
from rules.errors import Refusal
from table.calls.access import popping_up
from tenday.archive.handing_over import absent_members, hand_over
from tests.factories import client_for, form, seat
from tests.tenday.archive.archives import VERSION_1, imported, opened


@pytest.fixture
def dm(importer):
    return imported(VERSION_1.read_bytes(), importer).members.get(user=importer)


def place_of(name, dm):
    return absent_members(dm.campaign).get(user__display_name=name)


def upload(client, content, **fields):
    sent = form(**fields) | {"archive": SimpleUploadedFile("ferry.zip", content)}
    return client.post(reverse("archive:import"), sent, follow=True)


@pytest.mark.parametrize(("who", "holds"), [("dm", "dm"), ("spectator", "player")])
def test_a_member_downloads_their_own_export_even_of_an_archived_campaign(table, who, holds):
    Campaign.objects.update(archived=True)
    client, url = (
        client_for(getattr(table, who)),
        reverse("archive:export", args=[table.campaign.pk]),
    )
    assert "What is left out" in client.get(url).text

    file = client.get(f"{client.post(url, form()).url}file/")

    assert 'filename="the-ferry-at-hovair-' in file["Content-Disposition"]
    assert ("-player.zip" in file["Content-Disposition"]) == (holds == "player")
    assert opened(file.getvalue())["manifest.json"]["holds"] == holds


def test_an_export_is_named_for_its_readers_date(table, monkeypatch):
    client = client_for(table.dm)
    client.cookies["time_zone"] = "America/Los_Angeles"
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 1, 15, 3, 30, tzinfo=UTC))
    job = client.post(reverse("archive:export", args=[table.campaign.pk]), form())
    assert "-2026-01-14.zip" in client.get(f"{job.url}file/")["Content-Disposition"]


def test_an_upload_sent_twice_imports_once_and_leads_to_the_players(importer):
    client, once = client_for(importer), uuid4()
    for _ in range(2):
        answer = upload(client, VERSION_1.read_bytes(), once=once)

    campaign = Campaign.objects.get()
    seats = reverse("archive:absent_members", args=[campaign.pk])
    assert seats in answer.text
    assert seats in client.get(campaign.get_absolute_url()).text
    assert "Player · Lira" in client.get(seats).text


def test_a_wrong_file_is_refused_beside_its_field(importer):
    answer = upload(client_for(importer), VERSION_1.read_bytes()[:-50])
    assert "cut short" in answer.context["form"].errors["archive"][0]


def test_a_player_gets_their_characters_pages_and_history_and_nobody_elses(dm):
    campaign = dm.campaign
    asha, absent = seat(campaign, "asha", Role.PLAYER), place_of("Asha", dm)
    campaign.pages.get(title="A letter").readers.add(asha.user)
    operations = set(absent.user.actions.all())
    assert "the DM will hand it to you" in client_for(asha).get(campaign.get_absolute_url()).text

    url = reverse("archive:hand_over", args=[campaign.pk, absent.pk])
    assert client_for(dm).post(url, form(heir=asha.pk)).status_code == 302

    assert campaign.characters.get(owner=asha.user).name == "Lira"
    assert {page.title for page in visible_pages(asha)} == {"My diary", "A letter", "The inn"}
    assert "My diary" not in {page.title for page in visible_pages(dm)}
    assert campaign.events.get(title="Pay the ferryman").author == asha.user
    assert set(asha.user.actions.all()) == operations
    assert asha.readmarker.party_report.days == 3
    assert [each.character.name for each in popping_up(asha)] == ["Lira"]
    assert [str(each) for each in absent_members(campaign)] == ["Ben", "Chiara"]
    with pytest.raises(Refusal, match="already been handed over"):
        hand_over(dm, uuid4(), absent=absent, heir=asha)


def test_the_dm_is_asked_for_an_absent_players_roll(dm):
    dm.campaign.actions.filter(kind="call").update(actor=place_of("Ben", dm).user)
    assert [each.character.name for each in popping_up(dm)] == ["Lira"]


def test_a_place_goes_only_to_another_member_who_is_here(dm, table):
    for heir in (dm, place_of("Ben", dm), table.player):
        with pytest.raises(Refusal, match="cannot take this place"):
            hand_over(dm, uuid4(), absent=place_of("Asha", dm), heir=heir)


def test_an_absent_dm_neither_keeps_the_campaign_nor_passes_to_a_player(dm):
    change_role(dm, uuid4(), place_of("Ben", dm), role=Role.DM)
    with pytest.raises(Refusal, match="needs a DM"):
        leave(dm, uuid4())
    with pytest.raises(Refusal, match="First make ben a DM"):
        hand_over(dm, uuid4(), absent=place_of("Ben", dm), heir=seat(dm.campaign, "ben", "player"))
