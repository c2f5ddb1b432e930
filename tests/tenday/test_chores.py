import pytest

from campaign.models import User
from tenday import chores
from tests.tenday.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_chore_that_fails_is_logged_and_does_not_stop_the_next(monkeypatch, caplog, settings):
    settings.KEEP_BACKUPS = 0
    listed = {"Dividing": lambda: 1 / 0, "Hiring": lambda: User.objects.create(username="maid")}
    monkeypatch.setattr(chores, "CHORES", listed)

    with chores.being_done():
        pass

    assert "Dividing failed" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert User.objects.get().username == "maid"


def test_rounds_go_on_while_the_site_is_served(monkeypatch, settings):
    settings.KEEP_BACKUPS = 0
    rounds = []
    assert chores.SECONDS_BETWEEN_ROUNDS <= 60 * 60
    monkeypatch.setattr(chores, "SECONDS_BETWEEN_ROUNDS", 0.01)
    monkeypatch.setattr(chores, "CHORES", {"Counting": lambda: rounds.append(1)})

    with chores.being_done():
        wait_until(lambda: len(rounds) >= 3)
