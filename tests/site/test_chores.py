import pytest

from campaign.models import User
from tenday import chores

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_chore_that_fails_is_logged_and_does_not_stop_the_next(monkeypatch, caplog):
    listed = {"Dividing": lambda: 1 / 0, "Hiring": lambda: User.objects.create(username="maid")}
    monkeypatch.setattr(chores, "CHORES", listed)

    with chores.being_done():
        pass

    assert "Dividing failed" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert User.objects.get().username == "maid"
