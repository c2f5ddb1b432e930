"""Starting a campaign, and who sits at its table."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaign.actions import DELETED, action, lock
from campaign.deleting import require_restorable
from campaign.events.live.notices import recheck_streams
from campaign.models import Action, Campaign, Invitation, Member, Role, User
from rules.errors import Refusal
from rules.systems import get_system


@transaction.atomic
def start_campaign(
    user: User, *, name: str, game: str, calendar: dict[str, Any], day: int, key: UUID
) -> Campaign:
    """Start a campaign with the user as its DM. A key used before returns the same campaign."""
    # There is no campaign to lock yet, so a double click waits on the user's row.
    _lock_account(user)
    if earlier := user.actions.filter(kind="start_campaign", key=key).first():
        return earlier.campaign
    game = get_system(game).rulebook.key
    campaign = Campaign.objects.create(name=name, game=game, calendar=calendar, day=day)
    campaign.members.create(user=user, role=Role.DM)
    campaign.actions.create(actor=user, kind="start_campaign", key=key, day=day)
    return campaign


@transaction.atomic
def join(user: User, invitation: Invitation) -> Member:
    """Seat the user in the invitation's role. Someone who has a seat keeps it, and their role."""
    _lock_account(user)
    campaign = lock(invitation.campaign_id)
    if campaign.deleted_at:
        raise Refusal(DELETED)
    if member := campaign.members.filter(user=user).first():
        return member
    if reason := campaign.invitations.get(pk=invitation.pk).why_closed:
        raise Refusal(reason)
    campaign.invitations.filter(pk=invitation.pk, role=Role.DM).update(used=True)
    return campaign.members.create(user=user, role=invitation.role)


@action("invite")
def invite(act: Action, *, role: Role = Role.PLAYER, days: int = 7) -> None:
    _require_dm(act)
    act.campaign.invitations.create(role=role, expires_at=timezone.now() + timedelta(days=days))


@action("revoke")
def revoke(act: Action, invitation: Invitation) -> None:
    _require_dm(act)
    act.campaign.invitations.filter(pk=invitation.pk).update(revoked=True)


@action("change_role")
def change_role(act: Action, member: Member, *, role: Role) -> None:
    _require_dm(act)
    if role != Role.DM:
        _revoke_dm_links_known_to(act.campaign, member.user_id)
    if not act.campaign.members.filter(pk=member.pk).update(role=role):
        raise Refusal(f"{member} is no longer in this campaign.")
    _keep_a_dm(act.campaign)


@action("remove_member")
def remove_member(act: Action, member: Member, *, revoke_links: bool = False) -> None:
    _require_dm(act)
    _revoke_dm_links_known_to(act.campaign, member.user_id)
    act.campaign.members.filter(pk=member.pk).delete()
    _keep_a_dm(act.campaign)
    if revoke_links:
        act.campaign.invitations.open().update(revoked=True)


@action("leave", when_archived=True)
def leave(act: Action) -> None:
    _revoke_dm_links_known_to(act.campaign, act.actor_id)
    act.campaign.members.filter(user=act.actor_id).delete()
    _keep_a_dm(act.campaign)


@action("configure")
def configure(
    act: Action,
    *,
    name: str | None = None,
    open_sheets: bool | None = None,
    physical_dice: bool | None = None,
) -> None:
    _require_dm(act)
    settings = {"name": name, "open_sheets": open_sheets, "physical_dice": physical_dice}
    changes = {key: value for key, value in settings.items() if value is not None}
    for key, value in changes.items():
        setattr(act.campaign, key, value)
    act.campaign.save(update_fields=changes)


@action("archive")
def archive(act: Action) -> None:
    _require_dm(act)
    act.campaign.archived = True
    act.campaign.save(update_fields=["archived"])


@action("reopen", when_archived=True)
def reopen(act: Action) -> None:
    _require_dm(act)
    act.campaign.archived = False
    act.campaign.save(update_fields=["archived"])


@action("delete_campaign", when_archived=True)
def delete_campaign(act: Action) -> None:
    _require_dm(act)
    act.campaign.deleted_at = act.created_at
    act.campaign.save(update_fields=["deleted_at"])
    recheck_streams(act.campaign_id)


@action("restore_campaign", when_archived=True, when_deleted=True)
def restore_campaign(act: Action) -> None:
    _require_dm(act)
    require_restorable(act.campaign.deleted_at)
    act.campaign.deleted_at = None
    act.campaign.save(update_fields=["deleted_at"])


def _lock_account(user: User) -> None:
    """Deleting an account holds this lock too, so no seat is taken behind its back."""
    if not User.objects.select_for_update(no_key=True).get(pk=user.pk).is_active:
        raise Refusal("This account has been deleted.")


def _require_dm(act: Action) -> None:
    """The view has checked this, but another DM may have acted while this one waited its turn."""
    if not act.campaign.members.filter(user=act.actor_id, role=Role.DM).exists():
        raise Refusal("You are no longer a DM of this campaign.")


def _revoke_dm_links_known_to(campaign: Campaign, user_id: int | None) -> None:
    """A DM has seen every link, and must not come back as one by any of them."""
    if campaign.members.filter(user=user_id, role=Role.DM).exists():
        campaign.invitations.open().filter(role=Role.DM).update(revoked=True)


def _keep_a_dm(campaign: Campaign) -> None:
    if not campaign.members.filter(role=Role.DM, user__is_active=True).exists():
        raise Refusal("A campaign needs a DM. Make someone else a DM first.", field="role")
