import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from tests.factories import client_for


def test_a_refusal_gives_its_reason(table):
    response = client_for(table.player).get(reverse("people:settings", args=[table.campaign.pk]))
    assert response.status_code == 403
    assert "Only a DM can do that." in response.text


def test_a_hidden_campaign_reads_like_a_missing_one(table):
    for campaign_id in (table.campaign.pk, table.campaign.pk + 1):
        response = client_for(table.outsider).get(reverse("people:members", args=[campaign_id]))
        assert response.status_code == 404
        assert "Nothing here" in response.text
        assert table.campaign.name not in response.text


@pytest.mark.django_db
def test_a_stale_form_says_to_reload():
    response = Client(enforce_csrf_checks=True).post(reverse("login"))
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_an_unknown_host_name_says_how_to_allow_it(client):
    response = client.get("/", headers={"Host": "tenday.example"})
    assert response.status_code == 400
    assert "TENDAY_ALLOWED_HOSTS" in response.text


def test_the_server_error_page_needs_no_database_and_no_request():
    assert "Tenday fumbled" in render_to_string("500.html")
