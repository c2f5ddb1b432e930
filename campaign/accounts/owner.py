"""The one-time link that creates the site's owner.

Its token is derived from the secret key, so every process knows it and nothing stores it.
The `one_owner` constraint is what makes it work only once.
"""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.models import User


def _token() -> str:
    return salted_hmac(__name__, "setup", algorithm="sha256").hexdigest()[:32]


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _token())


def setup_path() -> str | None:
    """The link's path, or None once the site has an owner."""
    return None if has_owner() else reverse("setup", args=[_token()])
