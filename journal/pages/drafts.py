"""The server's share in drafts. The browser keeps them, as an expired login can send nothing."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from campaign.models import Member

SAVED_COOKIE = "saved_draft"
A_DAY = 24 * 60 * 60


def shelf(member: Member) -> str:
    """The name under which a browser files this member's drafts. A DM in their seat gets none."""
    if member.is_previewed:
        return ""
    # A restored or replaced database may give the same ids to other people.
    who = f"{member.campaign_id} {member.user_id} {member.user.date_joined.timestamp()}"
    return salted_hmac("journal.drafts", who, algorithm="sha256").hexdigest()[:24]


def forget(response: HttpResponse, once: UUID) -> HttpResponse:
    """Tell the browser that the draft of the form with this key has been saved."""
    response.set_cookie(SAVED_COOKIE, str(once), max_age=A_DAY, samesite="Lax")
    return response
