"""What django-axes counts failed logins against."""

import unicodedata

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from axes.utils import reset
from django.db.models import Q
from django.http import HttpRequest

from campaign.models import User


def _folded(username: str) -> str:
    # Logins are compared in upper case, where a dotless i and a dotted one are the same letter.
    return unicodedata.normalize("NFKC", username).strip().upper().casefold()


def client_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """One name for every spelling that opens the same account, so that they share one limit."""
    return _folded((credentials or request.POST).get("username") or "")


def lift_lock_out(user: User) -> None:
    reset(username=_folded(user.username))


def forget(user: User) -> None:
    """Drop every record of a user's logins, with the addresses that they came from."""
    theirs = Q(username=user.username) | Q(username=_folded(user.username))
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        model.objects.filter(theirs).delete()
