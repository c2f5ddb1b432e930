"""Server support for drafts of forms. The browser stores them, so they outlive a login."""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import quote

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from campaign.models import User

ADDRESS_FIELD = "draft_address"
SAVED_COOKIE = "saved_draft"
A_DAY = 24 * 60 * 60
MANY_FIELDS = 6


def owner_key(user: User) -> str:
    """The name under which a browser files this account's drafts."""
    # A restored or replaced database may give the same id to someone else.
    who = f"{user.pk} {user.date_joined.timestamp()}"
    return salted_hmac("campaign.drafts", who, algorithm="sha256").hexdigest()[:24]


def is_long(form: forms.BaseForm) -> bool:
    widgets = [field.field.widget for field in form.visible_fields()]
    return len(widgets) >= MANY_FIELDS or any(isinstance(w, forms.Textarea) for w in widgets)


class DraftMiddleware:
    """Have the browser drop an accepted form's draft, or return to the form after a login."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code not in (HTTPStatus.FOUND, HTTPStatus.NO_CONTENT):
            return response
        if not (address := request.POST.get(ADDRESS_FIELD)):
            return response
        if not request.user.is_authenticated:
            return redirect_to_login(address)
        response.set_cookie(SAVED_COOKIE, quote(address, safe=""), max_age=A_DAY, samesite="Lax")
        return response
