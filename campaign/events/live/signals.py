"""Memberships and logins also change outside actions, some of them in Django's own views."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from campaign.events.live.notices import announce, recheck_streams
from campaign.models import Member, User


@receiver(post_save, sender=Member)
def member_added(instance: Member, **_: Any) -> None:
    announce(instance.campaign_id)


@receiver(post_delete, sender=Member)
def member_removed(instance: Member, **_: Any) -> None:
    recheck_streams(instance.campaign_id)


@receiver(post_save, sender=User)
def account_changed(
    instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """A new name shows on pages, and a new password ends the user's other logins."""
    if created or update_fields == frozenset({"last_login"}):
        return
    for campaign_id in _campaigns_of(instance.pk):
        recheck_streams(campaign_id)
        announce(campaign_id)


@receiver(post_delete, sender=Session)
def login_ended(instance: Session, **_: Any) -> None:
    # `user_logged_out` is sent before the session is deleted, so a recheck then would still pass.
    if user_id := instance.get_decoded().get(SESSION_KEY):
        for campaign_id in _campaigns_of(user_id):
            recheck_streams(campaign_id)


def _campaigns_of(user_id: int) -> Iterable[int]:
    members = Member.objects.filter(user=user_id).order_by("campaign_id")
    return members.values_list("campaign_id", flat=True)
