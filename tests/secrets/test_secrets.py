"""A marker in every kind of secret, sought in every response that a member can get."""

import pytest

from characters.models import Character
from tests.secrets.planting import plant
from tests.secrets.sweeping import Sweep, exports_first
from tests.site.scene import by_app, routes_of

FILES = {"application/json", "application/pdf", "application/zip", "text/csv", "text/html"}


by_member = pytest.mark.parametrize("who", ["player", "spectator", "dm"])


@pytest.fixture
def secrets(table, scene, monkeypatch):
    monkeypatch.undo()  # The scene has no real PDFs.
    return plant(table, Character.objects.get(pk=scene["character_id"]))


@by_app
@by_member
def test_a_member_finds_no_secret_of_another(table, scene, secrets, who, app):
    forbidden = secrets.readers.keys() - secrets.open_to(who)
    sweep = Sweep(getattr(table, who), scene, routes_of(app))

    leaks = {(marker, request) for request, text in sweep for marker in forbidden if marker in text}

    assert leaks == set()


@pytest.mark.slow
@by_member
def test_the_sweep_finds_a_members_own_secrets_so_it_would_find_a_leak(table, scene, secrets, who):
    sweep, unfound = Sweep(getattr(table, who), scene, exports_first()), secrets.open_to(who)
    kinds = FILES - ({"application/json"} if who == "spectator" else set())
    for _, text in sweep:
        unfound = {marker for marker in unfound if marker not in text}
        if not unfound and sweep.kinds >= kinds:
            break

    assert unfound == set()
    assert sweep.kinds >= kinds
