"""A DM's export lacks a player's private pages, and the player brings them in from their own."""

from dataclasses import dataclass
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from calendar_app.access import visible_events
from calendar_app.events import services as events
from campaign.audience import Audience
from campaign.models import Campaign, Member, Role
from journal.access import visible_pages
from journal.prose import pictures
from journal.prose.access import visible_pictures
from journal.prose.syntax import parse
from tenday.archive.handing_over import absent_members, hand_over
from tests.characters.pages import visit
from tests.factories import client_for, form, make_user, seat
from tests.journal.prose.writing import leads, mentions, picture_file
from tests.journal.support import change, write
from tests.tenday.archive.archives import VERSION_1, as_text, exported, imported, opened, packed


@dataclass
class Moved:
    dm: Member
    heir: Member
    question: str
    """What the DM read before handing over."""


@pytest.fixture
def own_export(table):
    content = picture_file(kind="WEBP").read()
    token = pictures.add_picture(table.player, uuid4(), content=content).token
    diary = f"[[today]] [[Mill]] [[Plan]] ![](picture:{token})"
    mill, private = write(table.dm, "Mill"), {"visibility": Audience.AUTHOR}
    write(table.player, "Diary", text=diary, **private)
    write(table.player, "Plan", text="HUSH %%aside%%", day=table.campaign.day, **private)
    write(table.player, "Shared")
    write(table.other, "Not theirs", **private)
    change(table.dm, mill, title="Ruin")
    debt = events.Details("Debt", table.campaign.day, text="HUSH", visibility="author")
    events.add(table.player, uuid4(), details=debt)
    Campaign.objects.update(day=table.campaign.day + 7)
    return exported(table.player)


def move(what):
    campaign = imported(exported(what), importer := make_user("importer"))
    dm, heir = campaign.members.get(user=importer), seat(campaign, "heir", Role.PLAYER)
    absent = absent_members(campaign).get(user__display_name="player")
    question = visit(dm, reverse("archive:hand_over", args=[campaign.pk, absent.pk])).text
    hand_over(dm, uuid4(), absent=absent, heir=heir)
    return Moved(dm, heir, question)


def bring_in(member, content):
    sent = form() | {"archive": SimpleUploadedFile("own.zip", content)}
    url = reverse("archive:private_pages", args=[member.campaign_id])
    return client_for(member).post(url, sent, follow=True).text


def titles(member):
    return sorted(page.title for page in visible_pages(member))


def test_handing_over_says_what_is_missing_and_the_player_brings_it_in_once(table, own_export):
    moved = move(table.dm)
    heir = moved.heir
    assert "that player kept private are missing" in moved.question
    assert titles(heir) == ["Ruin", "Shared"]

    assert "Brought in 2 pages and 1 event" in bring_in(heir, own_export)
    assert "3 were here already" in bring_in(heir, own_export)

    assert titles(heir) == ["Diary", "Plan", "Ruin", "Shared"]
    diary, plan, ruin = (heir.campaign.pages.get(title=t) for t in ("Diary", "Plan", "Ruin"))
    assert (plan.text, plan.day) == ("HUSH %%aside%%", table.campaign.day)
    assert mentions(heir, table.campaign.day) == ["Diary"]
    assert leads(heir, diary)["Mill"] == ruin.get_absolute_url()
    assert leads(heir, diary)["Plan"] == plan.get_absolute_url()
    assert {picture.token for picture in visible_pictures(heir)} == parse(diary.text).pictures
    assert [event.title for event in visible_events(heir)] == ["Debt"]
    assert not visible_pictures(moved.dm).exists()
    assert "HUSH" not in as_text(exported(moved.dm))


def test_the_commands_archive_has_them_already(table, own_export):
    moved = move(table.campaign)
    assert "notes, private pages and history" in moved.question
    assert "missing" not in moved.question
    assert "Brought in 0 pages and 0 events" in bring_in(moved.heir, own_export)


def test_a_wrong_or_faulty_archive_brings_in_nothing(table, own_export):
    heir, faulty = move(table.dm).heir, opened(own_export)
    faulty["events.jsonl"][0]["day"] = 2_000_000_000
    assert "another campaign" in bring_in(heir, VERSION_1.read_bytes())
    assert "no private pages or events" in bring_in(heir, exported(table.dm))
    assert "outside the campaign’s calendar" in bring_in(heir, packed(faulty))
    assert titles(heir) == ["Ruin", "Shared"]
