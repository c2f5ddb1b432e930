"""A DM who views the campaign as a player finds only what both of them may read."""

from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.audience import Readership
from campaign.jobs.files import open_file
from campaign.jobs.models import FileKind, Job
from characters.models import Character
from journal.pages import services as pages
from journal.prose import pictures
from tests.factories import client_for, form
from tests.secrets.planting import plant
from tests.secrets.sweeping import Sweep, exports_first, readable
from tests.site.scene import by_app, routes_of


def plant_the_players_own(table, secrets):
    player, mark = table.player, secrets.mark

    def write(title, text):
        act = pages.write(player, uuid4(), title=title, text=text, visibility="author")
        return act.versions.get().page

    pages.delete(player, uuid4(), page=write(mark("binned page", "player"), ""))
    table.campaign.events.create(
        author=player.user,
        title=mark("binned event", "player"),
        day=table.campaign.day,
        visibility="author",
        deleted_at=timezone.now(),
    )
    pictures.add_picture(player, uuid4(), content=mark("unused picture", "player").encode())
    shared = write("My song", mark("before sharing", "player"))
    pages.change(player, uuid4(), page=shared, parts={"text": "La la."})
    pages.change(player, uuid4(), page=shared, parts={"readership": Readership()})


@pytest.fixture
def secrets(table, scene):
    secrets = plant(table, Character.objects.get(pk=scene["character_id"]))
    plant_the_players_own(table, secrets)
    client_for(table.player).post(reverse("archive:export", args=[table.campaign.pk]), form())
    export = open_file(Job.objects.latest("pk"), FileKind.RESULT)
    assert "xyzzyownpagetext" in readable(export.read())
    return secrets


def found_as_the_player(table, scene, secrets, routes):
    """The markers in each response, with its request."""
    sweep, choose = (
        Sweep(table.dm, scene, routes),
        reverse("preview:choose", args=[table.campaign.pk]),
    )
    sweep.client.post(choose, {"member": table.player.pk})
    for request, text in sweep:
        # Outside the campaign, and after Back to DM, the DM is themselves.
        as_dm = request.startswith((f"GET {reverse('search_everywhere')}", f"POST {choose}"))
        sought = secrets.readers.keys() - (secrets.open_to("dm") if as_dm else set())
        yield request, {marker for marker in sought if marker in text}


@by_app
def test_neither_the_players_secrets_nor_the_dms_show(table, scene, secrets, app):
    both = secrets.open_to("dm") & secrets.open_to("player")
    found = found_as_the_player(table, scene, secrets, routes_of(app))

    assert {request: markers - both for request, markers in found if markers - both} == {}


@pytest.mark.slow
def test_what_both_may_read_shows(table, scene, secrets):
    unfound = secrets.open_to("dm") & secrets.open_to("player")
    for _, markers in found_as_the_player(table, scene, secrets, exports_first()):
        if not (unfound := unfound - markers):
            break

    assert unfound == set()
