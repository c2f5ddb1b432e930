import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from campaign.accounts.forms import SignUpForm
from campaign.accounts.owner import setup_path
from campaign.models import User
from tests.factories import PASSWORD, client_for, make_user

pytestmark = pytest.mark.django_db


def account(username="anna", **fields):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}


def test_the_set_up_link_creates_the_owner_once(client):
    path = setup_path()

    assert client.post(path, account()).url == reverse("home")

    assert get_user(client).is_owner
    assert setup_path() is None
    assert Client().post(path, account("bram")).status_code == 410
    assert User.objects.count() == 1


def test_the_set_up_link_is_different_on_every_site(client, settings):
    elsewhere = setup_path()
    settings.SECRET_KEY = "another site's"
    assert client.post(elsewhere, account()).status_code == 404


def test_the_set_up_link_sent_twice_at_once_makes_one_owner(at_once):
    path = setup_path()

    responses = at_once(
        lambda: Client().post(path, account("anna")), lambda: Client().post(path, account("bram"))
    )

    assert sorted(response.status_code for response in responses) == [302, 410]
    assert User.objects.get().is_owner


def test_sign_up_is_by_invitation_only_unless_the_site_opens_it(client, settings):
    assert client.post(reverse("sign_up"), account()).status_code == 403
    assert reverse("sign_up") not in client.get(reverse("login")).text
    assert not User.objects.exists()

    settings.OPEN_SIGNUP = True
    assert reverse("sign_up") in client.get(reverse("login")).text
    client.post(reverse("sign_up"), account(display_name="Anna  Reed", is_owner="on"))

    assert str(get_user(client)) == "Anna Reed"
    assert not get_user(client).is_owner


@pytest.mark.parametrize(
    ("mistake", "field"),
    [
        ({"username": "BRAM"}, "username"),
        ({"username": "two words"}, "username"),
        ({"username": "a" * 151}, "username"),
        ({"display_name": "a" * 201}, "display_name"),
        ({"email": "nowhere"}, "email"),
        ({"password2": "something else"}, "password2"),
        ({"password1": "password", "password2": "password"}, "password2"),
    ],
)
def test_a_mistake_stands_beside_its_field_and_makes_no_account(client, mistake, field):
    make_user("bram")
    sent = account() | mistake

    response = client.post(setup_path(), sent)

    assert list(response.context["form"].errors) == [field]
    assert f'value="{sent["username"]}"' in response.text
    assert User.objects.count() == 1


def test_a_username_taken_at_the_last_moment_is_an_error_on_the_form():
    form = SignUpForm(account())
    assert form.is_valid()
    make_user("Anna")

    assert form.create_user() is None
    assert form.errors == {"username": ["Someone already has that username."]}


def test_a_user_changes_their_display_name_and_email():
    client = client_for(make_user("anna"))
    client.post(reverse("profile"), {"display_name": "Anna Reed", "email": "anna@example.org"})
    user = get_user(client)
    assert (str(user), user.email) == ("Anna Reed", "anna@example.org")


def test_a_refused_profile_keeps_the_typing_and_the_old_name():
    client = client_for(make_user("anna"))
    response = client.post(reverse("profile"), {"display_name": "Anna Reed", "email": "anna@"})
    assert 'value="Anna Reed"' in response.text
    assert "Logged in as <strong>anna</strong>" in response.text
    assert str(get_user(client)) == "anna"
