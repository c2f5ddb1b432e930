from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.models import Campaign, Role
from campaign.people import services
from rules.errors import Refusal
from tests.factories import HTMX, client_for, form, make_campaign, make_user, seat


def post(member, route, *args, **fields):
    url = reverse(f"people:{route}", args=[member.campaign_id, *args])
    return client_for(member).post(url, form(**fields))


def roles(campaign):
    return dict(campaign.members.values_list("user__username", "role"))


def start(user, key, game="world-of-empire"):
    return services.start_campaign(user, name="Hovair", game=game, calendar={}, day=7, key=key)


@pytest.fixture
def second_dm(table):
    return seat(table.campaign, "second", Role.DM)


def test_whoever_starts_a_campaign_is_its_dm(db):
    assert roles(start(make_user("anna"), uuid4())) == {"anna": Role.DM}


def test_a_campaign_needs_a_game_that_tenday_knows(db):
    with pytest.raises(Refusal, match="no game called"):
        start(make_user("anna"), uuid4(), game="chess")


def test_a_double_click_starts_one_campaign(at_once):
    user, key = make_user("anna"), uuid4()
    first, second = at_once(*[lambda: start(user, key)] * 2)
    assert first == second == Campaign.objects.get()


def test_another_users_key_does_not_lead_to_their_campaign(db):
    key = uuid4()
    assert start(make_user("anna"), key) != start(make_user("bram"), key)


def test_the_list_of_people_takes_the_same_queries_however_long_it_is(table):
    dm = client_for(table.dm)

    def queries_after_ten_more(prefix):
        for number in range(10):
            seat(table.campaign, f"{prefix}{number}", Role.PLAYER)
            services.invite(table.dm, uuid4())
        with CaptureQueriesContext(connection) as queries:
            assert f"{prefix}9" in dm.get(reverse("people:members", args=[table.campaign.pk])).text
        return len(queries)

    assert queries_after_ten_more("early") == queries_after_ten_more("late")


def test_a_dm_hands_the_campaign_over(table):
    post(table.dm, "change_role", table.player.pk, role="dm")
    post(table.dm, "change_role", table.dm.pk, role="spectator")
    assert roles(table.campaign).items() >= {"player": Role.DM, "dm": Role.SPECTATOR}.items()


def test_the_last_dm_can_neither_step_down_nor_leave(table):
    stepping_down = post(table.dm, "change_role", table.dm.pk, role="player")
    leaving = post(table.dm, "leave")

    assert "needs a DM" in stepping_down.context["form"].errors["role"][0]
    assert "needs a DM" in leaving.text
    assert roles(table.campaign)["dm"] == Role.DM


@pytest.mark.parametrize(
    "move",
    [
        lambda me, rival: services.change_role(me, uuid4(), rival, role=Role.PLAYER),
        lambda me, rival: services.change_role(me, uuid4(), me, role=Role.PLAYER),
        lambda me, rival: services.remove_member(me, uuid4(), rival),
        lambda me, rival: services.leave(me, uuid4()),
    ],
    ids=["demote each other", "step down", "remove each other", "leave"],
)
def test_one_of_two_dms_remains_whatever_they_do_at_once(at_once, table, second_dm, move):
    results = at_once(lambda: move(table.dm, second_dm), lambda: move(second_dm, table.dm))

    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert list(roles(table.campaign).values()).count(Role.DM) == 1


def test_a_dm_who_was_demoted_a_moment_ago_cannot_take_the_role_back(table, second_dm):
    services.change_role(second_dm, uuid4(), table.dm, role=Role.PLAYER)
    with pytest.raises(Refusal, match="no longer a DM"):
        services.change_role(table.dm, uuid4(), table.dm, role=Role.DM)


def test_someone_who_has_just_left_is_not_given_a_role(table):
    services.leave(table.player, uuid4())
    with pytest.raises(Refusal, match="no longer in this campaign"):
        services.change_role(table.dm, uuid4(), table.player, role=Role.DM)


@pytest.mark.parametrize(("choice", "links_left"), [({"revoke_links": "on"}, 0), ({}, 1)])
def test_a_removed_member_loses_the_campaign_and_perhaps_the_way_back(table, choice, links_left):
    services.invite(table.dm, uuid4())

    post(table.dm, "remove", table.player.pk, **choice)

    people = reverse("people:members", args=[table.campaign.pk])
    assert client_for(table.player).get(people).status_code == 404
    assert table.campaign.invitations.open().count() == links_left


def test_a_dm_cannot_manage_the_members_of_another_campaign(table):
    stranger = seat(make_campaign("Elsewhere"), "stranger", Role.PLAYER)
    assert post(table.dm, "change_role", stranger.pk, role="dm").status_code == 404
    assert post(table.dm, "remove", stranger.pk).status_code == 404


def test_leaving_from_the_panel_moves_the_whole_page_home(table):
    url = reverse("people:leave", args=[table.campaign.pk])
    response = client_for(table.spectator).post(url, form(), headers=HTMX)
    assert response["HX-Redirect"] == reverse("home")
    assert "spectator" not in roles(table.campaign)


def test_a_dm_renames_the_campaign_and_closes_the_sheets(table):
    post(table.dm, "settings", name="  The   Long Road ")
    table.campaign.refresh_from_db()
    assert (table.campaign.name, table.campaign.open_sheets) == ("The Long Road", False)


@pytest.mark.parametrize("name", ["", "   ", "a" * 201, "a\0"])
def test_a_bad_name_changes_no_setting(table, name):
    assert list(post(table.dm, "settings", name=name).context["form"].errors) == ["name"]
    assert Campaign.objects.get().open_sheets


def test_an_archived_campaign_can_only_be_left_or_reopened(table):
    post(table.dm, "archive")

    assert "can reopen it" in post(table.dm, "settings", name="Changed").text
    assert "can reopen it" in post(table.dm, "invite", role="player", days=7).text
    assert post(table.player, "leave").status_code == 302

    post(table.dm, "reopen")
    assert post(table.dm, "settings", name="Changed").status_code == 302
