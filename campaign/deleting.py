"""How long a deletion can be undone. After that, `tenday.deleting.purging` makes it final."""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from rules.errors import Refusal

DAYS_KEPT = 30


def cutoff() -> datetime:
    """What was deleted at this moment or earlier is past restoring."""
    return timezone.now() - timedelta(days=DAYS_KEPT)


def days_left(deleted_at: datetime) -> int:
    """Days until a deletion is final, rounded up."""
    return ceil((deleted_at - cutoff()) / timedelta(days=1))


def require_restorable(deleted_at: datetime | None) -> None:
    """Refuse an expired row. It may still exist, as the purge runs only while the site is up."""
    if deleted_at and deleted_at <= cutoff():
        raise Refusal(f"That was deleted over {DAYS_KEPT} days ago, and can no longer be restored.")
