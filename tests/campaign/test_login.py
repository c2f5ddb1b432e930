from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.urls import reverse

from tests.factories import PASSWORD, client_for, make_user

pytestmark = pytest.mark.django_db


def log_in(client, username, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"username": username, "password": password, **more})


def lock_out(client, username):
    for _ in range(5):
        response = log_in(client, username, "wrong")
    return response


@pytest.mark.parametrize("typed", ["Éowyn", "éowyn", " ÉOWYN ", "E\N{COMBINING ACUTE ACCENT}owyn"])
def test_a_usernames_case_and_surrounding_spaces_do_not_matter(client, typed):
    user = make_user("Éowyn")
    assert log_in(client, typed).url == reverse("home")
    assert get_user(client) == user


def test_a_wrong_password_keeps_the_username_and_does_not_say_who_exists(client):
    make_user("anna")
    for username in ("anna", "nobody"):
        response = log_in(client, username, "wrong")
        assert "That username and password do not match" in response.text
        assert f'value="{username}"' in response.text


@pytest.mark.parametrize("typed", ["", "a" * 5000, "an\0na"])
def test_an_impossible_username_is_an_error_on_the_form(client, typed):
    assert log_in(client, typed).context["form"].errors


@pytest.mark.parametrize(
    ("asked", "reached"), [("/accounts/profile/", "/accounts/profile/"), ("//example.org/", "/")]
)
def test_logging_in_leads_back_only_to_this_site(client, asked, reached):
    make_user("anna")
    assert log_in(client, "anna", next=asked).url == reached


def test_five_failures_lock_a_username_out_however_it_is_spelled(client):
    make_user("Iris")
    for typed in ("iris", "IRIS", " Iris", "iRis ", "\N{LATIN SMALL LETTER DOTLESS I}ris"):
        log_in(client, typed, "wrong")

    response = log_in(client, "Iris")

    assert response.status_code == 429
    assert "15 minutes" in response.text
    assert not get_user(client).is_authenticated


def test_one_players_lock_out_leaves_the_rest_of_the_table_alone(client):
    make_user("bram")
    lock_out(client, "anna")
    assert log_in(client, "bram").status_code == 302


def test_a_lock_out_ends_on_time_even_if_its_owner_keeps_trying(client):
    make_user("anna")
    lock_out(client, "anna")
    for expected in (429, 302):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=8))
        assert log_in(client, "anna").status_code == expected


def test_logging_in_forgets_earlier_failures(client):
    make_user("Anna")
    log_in(client, "ANNA", "wrong")
    log_in(client, "anna")
    assert not AccessAttempt.objects.exists()


def test_the_login_page_points_to_the_set_up_link_until_there_is_an_account(client):
    assert "no accounts yet" in client.get(reverse("login")).text
    make_user("anna")
    assert "no accounts yet" not in client.get(reverse("login")).text


def test_logging_out_takes_a_post():
    client = client_for(make_user("anna"))
    assert client.get(reverse("logout")).status_code == 405
    assert client.post(reverse("logout")).url == reverse("login")
    assert not get_user(client).is_authenticated
