"""Links that leave the site, by email, by chat or on a terminal."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaign.models import User


def site_url(request: HttpRequest) -> str:
    """The site's public address if it has one, or else the address that this visitor used."""
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


def is_local(url: str) -> bool:
    """Whether a link would lead every other device to itself, and not to this site."""
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}


def reset_path(user: User) -> str:
    """A link to choose a new password. It dies when the user logs in or the password changes."""
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return reverse("password_reset_confirm", args=[encoded_id, token])
