"""A marker in every kind of secret, sought in every response that a member can get."""

import pytest

from characters.models import Character
from tests.secrets.planting import plant
from tests.secrets.sweeping import Sweep
from tests.site.test_routes import scene  # noqa: F401

FILES = {"application/json", "application/pdf", "application/zip", "text/csv", "text/html"}


@pytest.mark.parametrize("who", ["player", "spectator", "dm"])
def test_a_member_finds_the_secrets_that_are_theirs_and_no_others(table, scene, monkeypatch, who):  # noqa: F811
    """That each finds their own shows that the sweep would find a leak."""
    monkeypatch.undo()  # The scene has no real PDFs.
    secrets = plant(table, Character.objects.get(pk=scene["character_id"]))
    sweep, found = Sweep(getattr(table, who), scene), {}
    for request, text in sweep:
        for marker in secrets.readers.keys() - found.keys():
            if marker in text.lower():
                found[marker] = request

    theirs = secrets.open_to(who)
    assert {marker: request for marker, request in found.items() if marker not in theirs} == {}
    assert found.keys() == theirs
    assert sweep.kinds >= FILES - ({"application/json"} if who == "spectator" else set())
