"""What one process tells all others through PostgreSQL.

A notice is delivered when its transaction commits, and never if that rolls back.
"""

from uuid import uuid4

from django.db import connection, transaction

from campaign.models import Campaign

CHANNEL = "tenday_live"


@transaction.atomic(savepoint=False)
def announce(campaign_id: int) -> None:
    """Give the campaign a new revision, which makes its open pages fetch themselves again."""
    revision = uuid4()
    Campaign.objects.filter(pk=campaign_id).update(revision=revision)
    _notify(f"{campaign_id} {revision}")


def recheck_streams(campaign_id: int) -> None:
    """Make each of the campaign's streams show again that it may be open."""
    _notify(str(campaign_id))


def read(payload: str) -> tuple[int, str]:
    """The campaign that a notice is about, and its new revision. A recheck has none."""
    campaign_id, _, revision = payload.partition(" ")
    return int(campaign_id), revision


def _notify(payload: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
