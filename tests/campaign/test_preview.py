"""A DM views the campaign as a player."""

import re

import pytest
from django.urls import reverse

from campaign.models import Member, Role
from tests.factories import client_for, form, make_campaign, make_character, seat


def url(table, name, *args):
    return reverse(name, args=[table.campaign.pk, *args])


def main(response):
    """A page's own part, without drafts, or what differs from one request to the next."""
    html = response.text.partition("<main")[2].partition("</main>")[0]
    html = re.sub(r'<section id="drafts".*?</section>', "", html, flags=re.DOTALL)
    return re.sub(r'name="(csrfmiddlewaretoken|once)" value="[^"]*"', "", html).split()


@pytest.fixture
def previewing(table):
    client = client_for(table.dm)
    client.post(url(table, "preview:choose"), {"member": table.player.pk})
    return client


def test_pages_are_the_players_own(table, previewing):
    lira = make_character(table.player, skills="Singing 2", points=20)
    make_character(table.dm, "The ferryman")
    table.campaign.pages.create(title="A letter", visibility="chosen").readers.add(
        table.player.user
    )
    table.campaign.pages.create(title="The plot", visibility="dm")
    player = client_for(table.player)
    names = ("campaign_home", "characters:list", "journal:index", "calendar:year", "rolls:log")
    for address in [lira.get_absolute_url(), *(url(table, name) for name in names)]:
        seen = previewing.get(address)
        assert main(seen) == main(player.get(address))
        assert "data-draft" not in seen.text
        assert "Viewing as <strong>player</strong>" in seen.text


def test_what_a_player_keeps_to_themselves_stays_hidden(table, previewing):
    author, day = table.player.user, table.campaign.day
    diary = table.campaign.pages.create(author=author, title="My diary", visibility="author")
    table.campaign.events.create(author=author, title="My tryst", day=day, visibility="author")
    assert previewing.get(diary.get_absolute_url()).status_code == 404
    assert "My tryst" not in previewing.get(url(table, "calendar:day", day)).text
    assert "My tryst" in client_for(table.player).get(url(table, "calendar:day", day)).text


def test_nothing_is_done_in_the_players_name(table, previewing):
    response = previewing.post(url(table, "people:leave"), form())
    assert response.status_code == 403
    assert "Nothing can be changed while you view as player." in response.text
    assert table.campaign.members.count() == 4


def test_a_page_that_the_player_cannot_open_still_leads_back_to_itself(table, previewing):
    plot = table.campaign.pages.create(title="The plot", visibility="dm").get_absolute_url()
    response = previewing.get(plot)
    assert response.status_code == 404
    assert f'name="here" value="{plot}"' in response.text
    assert previewing.post(url(table, "preview:stop"), {"here": plot}).url == plot
    assert "The plot" in previewing.get(plot).text


@pytest.mark.parametrize("here", ["", "/accounts/", "//elsewhere.test/campaigns/{}/", "//["])
def test_stopping_stays_inside_the_campaign(table, previewing, here):
    response = previewing.post(url(table, "preview:stop"), {"here": here.format(table.campaign.pk)})
    assert response.url == table.campaign.get_absolute_url()


@pytest.mark.parametrize(("who", "role"), [("dm", Role.SPECTATOR), ("player", Role.DM)])
def test_a_change_of_role_ends_it(table, previewing, who, role):
    Member.objects.filter(pk=getattr(table, who).pk).update(role=role)
    assert previewing.get(url(table, "campaign_home")).context["member"] == table.dm


def test_only_a_player_or_spectator_of_this_campaign_can_be_chosen(table):
    client = client_for(table.dm)
    for other in seat(table.campaign, "co", Role.DM), seat(make_campaign(), "far", Role.PLAYER):
        response = client.post(url(table, "preview:choose"), {"member": other.pk})
        assert "no longer a player or a spectator" in response.text
        assert client.get(url(table, "campaign_home")).context["member"] == table.dm


def test_the_dms_other_campaigns_are_untouched(table, previewing):
    elsewhere = make_campaign("Elsewhere")
    own = Member.objects.create(campaign=elsewhere, user=table.dm.user, role=Role.DM)
    assert previewing.get(elsewhere.get_absolute_url()).context["member"] == own
