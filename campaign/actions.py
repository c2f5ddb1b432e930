"""Every change to a campaign is an action: atomic, one at a time, and done once."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from uuid import UUID

from django.db import transaction

from campaign.events.live.notices import announce
from campaign.models import Action, Campaign, Member
from rules.errors import Refusal

P = ParamSpec("P")
Work = Callable[Concatenate[Action, P], None]
Service = Callable[Concatenate[Member, UUID, P], Action]

DELETED = "This campaign has been deleted."


def action(
    kind: str, *, when_archived: bool = False, when_deleted: bool = False
) -> Callable[[Work[P]], Service[P]]:
    """Turn `work(act, ...)` into the service `work(member, key, ...)`, which returns the action.

    The work runs in a transaction that holds the campaign's lock. `act.campaign` is read under
    that lock; any other row that the work changes must be read again, as it may be stale.
    A `Refusal` rolls everything back. A key used before returns the first action, unrepeated.
    Once it commits, the campaign's open pages fetch themselves again.
    """

    def decorate(work: Work[P]) -> Service[P]:
        @wraps(work)
        @transaction.atomic
        def service(member: Member, key: UUID, /, *args: P.args, **kwargs: P.kwargs) -> Action:
            campaign = lock(member.campaign_id)
            if earlier := campaign.actions.filter(kind=kind, key=key).first():
                return earlier
            if campaign.deleted_at and not when_deleted:
                raise Refusal(DELETED)
            _require_seat(member)
            if campaign.archived and not when_archived:
                raise Refusal("This campaign is archived. A DM can reopen it in its settings.")
            act = campaign.actions.create(actor=member.user, kind=kind, key=key, day=campaign.day)
            work(act, *args, **kwargs)
            announce(campaign.pk)
            return act

        return service

    return decorate


def lock(campaign_id: int) -> Campaign:
    """Wait for a campaign's lock, and read the campaign as it then stands, deleted or not."""
    campaigns = Campaign.everything.select_for_update(no_key=True)
    if campaign := campaigns.filter(pk=campaign_id).first():
        return campaign
    raise Refusal(DELETED)


def _require_seat(member: Member) -> None:
    """The view admitted this member, but a DM may have acted while they waited for the lock."""
    role = Member.objects.filter(pk=member.pk).values_list("role", flat=True).first()
    if role is None:
        raise Refusal("You are no longer in this campaign.")
    if role != member.role:
        was = "DM" if member.is_dm else member.role
        raise Refusal(f"You are no longer a {was} of this campaign.")
