import pytest
from django.test import Client

from tenday.hosting import middleware

pytestmark = pytest.mark.django_db

LOGIN, SITE = "/accounts/login/", "https://tenday.example.org"


@pytest.fixture(autouse=True)
def nothing_logged_yet():
    middleware._log_once.cache_clear()  # noqa: SLF001


@pytest.fixture
def https(settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "tenday.example.org"
    settings.SECURE_HSTS_SECONDS = 60


def test_a_proxy_that_does_not_tell_the_protocol_costs_one_redirect(https, client, caplog):
    redirect = client.get(LOGIN, headers={"Host": "127.0.0.1:8000"})

    assert redirect["Location"] == SITE + LOGIN
    assert "no-store" in redirect["Cache-Control"]
    assert [cookie["secure"] for cookie in redirect.cookies.values()] == [True]
    assert "X-Forwarded-Proto" in redirect.text
    assert "X-Forwarded-Proto" in caplog.text
    assert client.get(LOGIN, headers={"Host": "127.0.0.1:8000"}).status_code == 200


def test_plain_http_through_a_proxy_is_redirected_without_complaint(https, client, caplog):
    assert client.get(LOGIN, headers={"X-Forwarded-Proto": "http"})["Location"] == SITE + LOGIN
    assert caplog.text == ""


def test_a_proxy_at_an_unlisted_address_works_and_is_named_once(https, client, caplog):
    for _ in range(2):
        page = client.get(LOGIN, headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="172.18.0.2")
        assert page.status_code == 200
    assert caplog.text.count("172.18.0.2 is not in FORWARDED_ALLOW_IPS") == 1


@pytest.mark.parametrize(("host", "status"), [("tenday.example.org", 400), ("127.0.0.1:8000", 403)])
def test_a_proxy_without_the_sites_address_is_told_the_setting(caplog, host, status):
    page = Client(enforce_csrf_checks=True).post(LOGIN, headers={"Host": host, "Origin": SITE})

    assert page.status_code == status
    for said in (page.text, caplog.text):
        assert "tenday.example.org" in said
        assert "TENDAY_URL" in said
        assert "cookies" not in said


def test_a_form_from_another_site_is_not_offered_as_this_ones_address(caplog):
    headers = {"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"}

    page = Client(enforce_csrf_checks=True).post(LOGIN, headers=headers)

    assert page.status_code == 403
    assert "TENDAY_URL" not in page.text + caplog.text
