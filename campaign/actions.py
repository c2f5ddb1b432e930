"""Every change to a campaign is an action: allowed by a policy, atomic, and done once."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, get_args
from uuid import UUID

from django.db import transaction
from django.db.models import Model

from campaign.events.outbox import publish
from campaign.models import Action, Campaign, Member
from campaign.policies import Forbidden, Hidden, RolePolicy, RowPolicy
from rules.errors import Refusal

P = ParamSpec("P")
Work = Callable[Concatenate[Action, P], None]
Service = Callable[Concatenate[Member, UUID, P], Action]

DELETED = "This campaign has been deleted."


def action(
    kind: str,
    who: RolePolicy,
    /,
    *,
    when_archived: bool = False,
    when_deleted: bool = False,
    **rows: RowPolicy[Any],
) -> Callable[[Work[P]], Service[P]]:
    """Turn `work(act, ...)` into the service `work(member, key, ...)`, which returns the action.

    `who` says which roles may. `rows` has a policy for each argument that is a row, or several.

    The work runs in a transaction that holds the campaign's lock. `act.campaign`, `act.member`
    and those arguments are read again under that lock, and the policies are checked on them.
    A `Refusal` rolls everything back. A key that the member has used before returns their first
    action, unrepeated. The work must `tell` the outbox what it did.
    """

    def decorate(work: Work[P]) -> Service[P]:
        parameters = signature(work, eval_str=True)
        _, *arguments = parameters.parameters.values()
        if (named := {each.name for each in arguments if _is_row(each.annotation)}) != set(rows):
            raise TypeError(f"{work.__name__} needs a policy for each of {sorted(named)}.")

        @wraps(work)
        @transaction.atomic
        def service(member: Member, key: UUID, /, *args: P.args, **kwargs: P.kwargs) -> Action:
            campaign = lock(member.campaign_id)
            member = _reread_member(campaign, member)
            who.require(member)
            if earlier := campaign.actions.filter(actor=member.user, kind=kind, key=key).first():
                return earlier
            if campaign.deleted_at and not when_deleted:
                raise Refusal(DELETED)
            if campaign.archived and not when_archived:
                raise Refusal("This campaign is archived. A DM can reopen it in its settings.")
            act = Action(campaign=campaign, actor=member.user, kind=kind, key=key, day=campaign.day)
            act.member = member
            call = parameters.bind(act, *args, **kwargs)
            for name, policy in rows.items():
                if (given := call.arguments.get(name)) is not None:
                    call.arguments[name] = _reread_argument(policy, member, given)
            act.save()
            work(*call.args, **call.kwargs)
            publish(act)
            return act

        return service

    return decorate


def lock(campaign_id: int) -> Campaign:
    """Wait for a campaign's lock, and read the campaign as it then stands, deleted or not."""
    campaigns = Campaign.everything.select_for_update(no_key=True)
    if campaign := campaigns.filter(pk=campaign_id).first():
        return campaign
    raise Hidden(DELETED)


def _is_row(annotation: object) -> bool:
    """Whether an annotation is or contains a model, as `Character | None` and `list[Roll]` do."""
    is_model = isinstance(annotation, type) and issubclass(annotation, Model)
    return is_model or any(map(_is_row, get_args(annotation)))


def _reread_member(campaign: Campaign, member: Member) -> Member:
    """A DM may have removed the member, or changed their role, during the wait for the lock."""
    if member.is_previewed:
        raise Forbidden(f"Nothing can be changed while you view as {member}.")
    if not (found := campaign.members.filter(pk=member.pk).first()):
        raise Hidden("You are no longer in this campaign.")
    if found.role != member.role:
        was = "DM" if member.is_dm else member.role
        raise Forbidden(f"You are no longer a {was} of this campaign.")
    found.user = member.user
    return found


def _reread_argument(policy: RowPolicy[Any], member: Member, given: Any) -> Any:
    if isinstance(given, Model):
        return policy.reread(member, [given])[0]
    return policy.reread(member, given)
