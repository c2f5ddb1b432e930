from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import F
from django.urls import reverse

from tests.factories import client_for
from tests.tenday.periodic import run_periodic_tasks


def let_pass(**time):
    Session.objects.update(expire_date=F("expire_date") - timedelta(**time))


@pytest.mark.parametrize("days_apart", [7, 35])
def test_a_regular_player_stays_logged_in(table, days_apart):
    client = client_for(table.player)
    for _ in range(10):
        let_pass(days=days_apart)
        client.get(reverse("live", args=[table.campaign.pk]))
        page = client.get(table.campaign.get_absolute_url())
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == 42 * 24 * 60 * 60

    let_pass(hours=5)
    assert "sessionid" not in client.get(table.campaign.get_absolute_url()).cookies
    let_pass(days=42)
    assert client.get(table.campaign.get_absolute_url()).status_code == 302


def test_a_login_that_djangos_own_engine_stored_still_holds(table):
    client = client_for(table.player)
    earlier = SessionStore()
    earlier.update(dict(client.session))
    earlier.create()
    client.cookies["sessionid"] = earlier.session_key

    assert client.get(table.campaign.get_absolute_url()).status_code == 200


def test_expired_logins_are_cleared(transactional_db, table, settings):
    settings.KEEP_BACKUPS = 0
    client_for(table.player)
    let_pass(days=43)
    kept = client_for(table.dm).session.session_key

    run_periodic_tasks()

    assert Session.objects.get().pk == kept
