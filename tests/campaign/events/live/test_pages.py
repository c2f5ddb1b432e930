from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.models import Campaign, Role
from campaign.people.services import change_role, leave, remove_member
from downtime.advancing.services import advance
from rules.errors import Refusal
from tests.factories import HTMX, client_for, form


def test_without_the_wrapper_the_stream_is_one_event_and_the_browser_polls(table):
    client = client_for(table.player)
    advance(table.dm, uuid4(), days=1)
    revision = Campaign.objects.get().revision

    stream = client.get(reverse("live", args=[table.campaign.pk]))

    assert stream.text == f"retry: 5000\n\nevent: changed\ndata: {revision}\n\n"
    assert f'data-revision="{revision}"' in client.get(table.campaign.get_absolute_url()).text


def test_a_background_fetch_leaves_a_message_for_the_tab_that_acted(table):
    client, home = client_for(table.dm), table.campaign.get_absolute_url()
    url = reverse("people:change_role", args=[table.campaign.pk, table.other.pk])
    client.post(url, form(role="spectator"), headers=HTMX)

    assert "role is saved" not in client.get(home, headers={"Tenday-Background": "1"}).text
    assert "role is saved" in client.get(home).text


def test_an_action_refuses_a_member_who_was_removed_after_the_view_loaded_them(table):
    remove_member(table.dm, uuid4(), table.player)
    with pytest.raises(Refusal, match="no longer in this campaign"):
        leave(table.player, uuid4())


def test_an_action_refuses_a_member_whose_role_changed_after_the_view_loaded_them(table):
    change_role(table.dm, uuid4(), table.player, role=Role.DM)
    change_role(table.dm, uuid4(), table.dm, role=Role.SPECTATOR)
    with pytest.raises(Refusal, match="no longer a DM"):
        advance(table.dm, uuid4(), days=1)
    assert Campaign.objects.get().day == table.campaign.day


def test_leaving_twice_with_one_key_is_no_refusal(table, monkeypatch):
    client, sent = client_for(table.player), form()
    # Both requests found the member before either had the lock.
    monkeypatch.setattr("campaign.access.get_member", lambda *_: table.player)
    url = reverse("people:leave", args=[table.campaign.pk])
    assert [client.post(url, sent).url for _ in range(2)] == ["/", "/"]
    assert table.campaign.actions.filter(kind="leave").count() == 1
