"""How much one account may store of the things that pile up, so that nobody fills the disk."""

from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.db.models import BigIntegerField, Func, Model, Q, QuerySet, Sum, Value

from campaign.accounts.absent_users import absent_users
from campaign.models import Action, Member, Role, User
from rules.errors import Refusal

BYTES_A_ROW = 500
"""Charged for each row, to cover its other columns, its action and their indexes."""
SECONDS_BETWEEN_COUNTS = 60


def bytes_in(column: str) -> Func:
    return Func(column, function="OCTET_LENGTH", output_field=BigIntegerField())


def allowance(percent: int = 100) -> float:
    """In bytes. A quota of 0 is no limit."""
    return settings.QUOTA_MB * 10_000 * percent or float("inf")


@dataclass(frozen=True, slots=True)
class Quota:
    things: str
    percent: int
    """The share of `TENDAY_QUOTA_MB` that these rows may take."""
    model: type[Model]
    columns: tuple[str, ...]
    author: str
    campaign: str = "campaign"

    def take(self, act: Action, *contents: str | bytes) -> None:
        """Call it before an action stores a row with these contents."""
        assert act.actor
        size = BYTES_A_ROW + sum(len(c.encode() if isinstance(c, str) else c) for c in contents)
        # Summing reads all of the account's rows, so a cached running total is used in between.
        key = f"quota-{self.model.__name__}-{act.actor_id}"
        with suppress(ValueError):
            if cache.incr(key, size) <= allowance(self.percent):
                return
        cache.set(key, self.require_within(act.actor, more=size), SECONDS_BETWEEN_COUNTS)

    def require_within(self, user: User, more: int = 0) -> int:
        """Return the bytes in use, plus `more`, or refuse if that is over the quota.

        The rows of an import's absent users count against each DM of their campaign.
        """
        run = Member.objects.filter(user=user, role=Role.DM).values("campaign")
        of_absent_users = Q(**{f"{self.author}__in": absent_users(), f"{self.campaign}__in": run})
        rows = QuerySet[Model](self.model).filter(Q(**{self.author: user}) | of_absent_users)
        size = sum(map(bytes_in, self.columns), start=Value(BYTES_A_ROW))
        used: int = rows.aggregate(used=Sum(size, default=0))["used"] + more
        if used > (most := allowance(self.percent)):
            raise Refusal(
                f"That would take your {self.things} past the {most / 10**6:,g} MB that this site "
                "allows each account. Its owner can allow more with TENDAY_QUOTA_MB."
            )
        return used
