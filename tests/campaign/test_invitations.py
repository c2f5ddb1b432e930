from datetime import timedelta
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone

from campaign.models import Invitation, Role, User
from campaign.people import services
from rules.errors import Refusal
from tests.campaign.test_sign_up import account
from tests.factories import client_for, form, make_campaign, make_user, seat


@pytest.fixture
def invitation(table):
    services.invite(table.dm, uuid4(), role=Role.SPECTATOR)
    return Invitation.objects.get()


def sign_up_url(invitation):
    return reverse("people:sign_up", args=[invitation.campaign_id, invitation.token])


def expire(table, invitation):
    Invitation.objects.update(expires_at=timezone.now())


def revoke(table, invitation):
    url = reverse("people:revoke", args=[table.campaign.pk, invitation.pk])
    client_for(table.dm).post(url, form())


def archive(table, invitation):
    services.archive(table.dm, uuid4())


def test_a_double_click_makes_one_link(table):
    dm, sent = client_for(table.dm), form(role="player", days=30)
    for _ in range(2):
        dm.post(reverse("people:invite", args=[table.campaign.pk]), sent)

    invitation = Invitation.objects.get()
    assert invitation.role == Role.PLAYER
    assert timedelta(days=29) < invitation.expires_at - timezone.now() <= timedelta(days=30)


def test_a_link_cannot_have_an_unknown_role_or_last_for_ever(table):
    url = reverse("people:invite", args=[table.campaign.pk])
    response = client_for(table.dm).post(url, form(role="king", days=10**9))
    assert list(response.context["form"].errors) == ["role", "days"]
    assert not Invitation.objects.exists()


def test_only_a_dm_sees_the_links(table, invitation):
    url = reverse("people:members", args=[table.campaign.pk])
    assert f"http://testserver{invitation.get_absolute_url()}" in client_for(table.dm).get(url).text
    for member in (table.player, table.spectator):
        assert invitation.token not in client_for(member).get(url).text


@pytest.mark.parametrize(("site", "warned"), [("", True), ("https://tenday.example", False)])
def test_a_dm_is_warned_of_a_link_that_only_opens_here(table, invitation, settings, site, warned):
    settings.SITE_URL = site
    url = reverse("people:members", args=[table.campaign.pk])
    text = client_for(table.dm).get(url, headers={"Host": "127.0.0.1:8000"}).text
    assert f"{site or 'http://127.0.0.1:8000'}{invitation.get_absolute_url()}" in text
    assert ("only on this computer" in text) == warned


def test_looking_at_a_link_does_not_join_but_a_post_does(table, invitation):
    client = client_for(table.outsider)

    assert "Join as outsider" in client.get(invitation.get_absolute_url()).text
    assert not table.outsider.memberships.exists()

    assert client.post(invitation.get_absolute_url()).url == table.campaign.get_absolute_url()
    assert table.outsider.memberships.get().role == Role.SPECTATOR


def test_one_link_signs_up_a_whole_group(table, invitation, client):
    for username in ("anna", "bram"):
        response = client.post(sign_up_url(invitation), account(username))
        assert response.url == table.campaign.get_absolute_url()
        assert get_user(client).memberships.get().campaign == table.campaign
        client.logout()


def test_a_visitor_is_offered_a_login_that_leads_back(invitation, client):
    link = invitation.get_absolute_url()
    assert f"/accounts/login/?next={link}" in client.get(link).text
    assert f"/accounts/login/?next={link}" in client.post(link).text


def test_joining_again_changes_nothing(table, invitation):
    assert services.join(table.dm.user, invitation).role == Role.DM
    response = client_for(table.dm).post(invitation.get_absolute_url())
    assert response.url == table.campaign.get_absolute_url()
    assert table.dm.user.memberships.get().role == Role.DM


def test_joining_twice_at_once_takes_one_seat(at_once, table, invitation):
    first, second = at_once(*[lambda: services.join(table.outsider, invitation)] * 2)
    assert first == second == table.outsider.memberships.get()


@pytest.mark.parametrize(
    ("close", "word"), [(expire, "expired"), (revoke, "revoked"), (archive, "archived")]
)
def test_a_closed_link_says_why_and_lets_nobody_in(table, invitation, client, close, word):
    close(table, invitation)

    for response in (
        client.get(invitation.get_absolute_url()),
        client.post(sign_up_url(invitation), account()),
        client_for(table.outsider).post(invitation.get_absolute_url()),
    ):
        assert response.status_code == 410
        assert word in response.text
        assert table.campaign.name not in response.text
    with pytest.raises(Refusal, match=word):
        services.join(make_user("late"), invitation)
    assert table.campaign.members.count() == 4
    assert not User.objects.filter(username="anna").exists()


def test_a_link_revoked_during_a_sign_up_leaves_no_account(table, invitation, client, monkeypatch):
    def join_too_late(user, stale, join=services.join):
        services.revoke(table.dm, uuid4(), invitation)
        return join(user, stale)

    monkeypatch.setattr(services, "join", join_too_late)

    assert client.post(sign_up_url(invitation), account()).status_code == 410
    assert not User.objects.filter(username="anna").exists()


def test_a_link_belongs_to_its_own_campaign(invitation, client):
    elsewhere = make_campaign("Elsewhere")
    their_dm = client_for(seat(elsewhere, "their_dm", Role.DM))

    joining = client.get(reverse("people:join", args=[elsewhere.pk, invitation.token]))
    revoking = their_dm.post(reverse("people:revoke", args=[elsewhere.pk, invitation.pk]), form())

    assert joining.status_code == revoking.status_code == 404


def dm_link(table):
    services.invite(table.dm, uuid4(), role=Role.DM)
    return Invitation.objects.latest("pk")


def test_a_link_for_a_dm_works_once(table, client):
    link, first, second = dm_link(table), make_user("first"), make_user("second")
    joined = services.join(first, link)
    assert joined.role == Role.DM

    with pytest.raises(Refusal, match="works once"):
        services.join(second, link)
    services.change_role(table.dm, uuid4(), joined, role=Role.PLAYER)
    services.leave(first.memberships.get(), uuid4())
    client.force_login(first)

    assert client.post(link.get_absolute_url()).status_code == 410
    assert not first.memberships.exists()


def test_an_upgrade_revokes_links_for_dms_since_any_may_have_been_used(table, invitation):
    dm_link(table)
    import_module("campaign.migrations.0007_dm_invitations_work_once").revoke_dm_links(apps, None)
    assert list(Invitation.objects.open()) == [invitation]


@pytest.mark.parametrize("how", ["demoted", "removed", "left"])
def test_a_former_dm_cannot_return_by_another_link_that_they_saw(table, invitation, how):
    second, link = seat(table.campaign, "second", Role.DM), dm_link(table)
    services.change_role(table.dm, uuid4(), table.other, role=Role.SPECTATOR)
    assert set(Invitation.objects.open()) == {invitation, link}

    if how == "demoted":
        services.change_role(table.dm, uuid4(), second, role=Role.PLAYER)
    elif how == "removed":
        services.remove_member(table.dm, uuid4(), second)
    else:
        services.leave(second, uuid4())

    assert list(Invitation.objects.open()) == [invitation]
