from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaign.accounts.absent_users import create_absent_user
from campaign.models import Campaign, User
from campaign.people import services
from rules.errors import Refusal
from tenday import tasks
from tests.characters.pages import campaign_url, visit
from tests.factories import client_for, form, make_campaign, make_character
from tests.tenday.deleting.support import a_month_later, wait


def undelete(table):
    return reverse("undelete", args=[table.campaign.pk])


@pytest.mark.parametrize("archived", [False, True])
def test_a_dm_deletes_a_campaign_and_restores_it_from_home(table, archived):
    lira = make_character(table.player)
    Campaign.objects.update(archived=archived)
    asking = visit(table.dm, campaign_url("people:delete", table))
    assert "undo this for 30 days" in asking.text
    home = asking.send()

    for member in (table.dm, table.player):
        for address in (lira.get_absolute_url(), campaign_url("live", table)):
            assert client_for(member).get(address).status_code == 404
    assert table.campaign.name not in visit(table.player, "/").text
    assert client_for(table.player).post(undelete(table), form()).status_code == 404

    assert "30 days left" in home.text
    assert home.send(undelete(table)).path == table.campaign.get_absolute_url()
    assert visit(table.player, lira.get_absolute_url()).status == 200
    assert Campaign.objects.get().archived == archived


def test_invitations_stop_and_work_again_after_a_restore(table):
    services.invite(table.dm, uuid4())
    invitation = table.campaign.invitations.get()
    services.delete_campaign(table.dm, uuid4())

    for route in ("people:join", "people:sign_up"):
        assert Client().get(campaign_url(route, table, invitation.token)).status_code == 404
    with pytest.raises(Refusal, match="has been deleted"):
        services.join(table.outsider, invitation)
    services.restore_campaign(table.dm, uuid4())
    assert services.join(table.outsider, invitation).role == "player"


def test_a_form_that_waited_for_the_lock_is_refused(table):
    services.delete_campaign(table.dm, uuid4())
    for _ in ("deleted", "purged"):
        with pytest.raises(Refusal, match="This campaign has been deleted"):
            make_character(table.player)
        a_month_later()


def test_past_its_time_it_is_refused_and_then_goes_with_its_stand_ins(table):
    other = make_campaign("Another")
    for campaign, name in ((table.campaign, "Gone"), (other, "Kept")):
        campaign.pages.create(author=create_absent_user(name), title="Imported")
    services.delete_campaign(table.dm, uuid4())
    home = visit(table.dm, "/")
    wait(days=30)

    assert "can no longer be restored" in home.send(undelete(table)).text
    assert table.campaign.name not in visit(table.dm, "/").text
    tasks.purge_deleted()
    assert list(Campaign.everything.all()) == [other]
    assert [str(user) for user in User.objects.filter(is_active=False)] == ["Kept"]
    assert User.objects.filter(is_active=True).count() == 5
