"""Whom a DM is viewing a campaign as. The choice lasts as long as their login."""

from django.http import HttpRequest

from campaign.models import Member, Role


def _key(dm: Member) -> str:
    return f"viewing_as:{dm.campaign_id}"


def begin(request: HttpRequest, dm: Member, other: Member) -> None:
    request.session[_key(dm)] = other.pk


def end(request: HttpRequest, dm: Member) -> None:
    request.session.pop(_key(dm), None)


def previewed(request: HttpRequest, member: Member) -> Member | None:
    """The member whom a DM is viewing as, if any. A role change that forbids it ends it."""
    if _key(member) not in request.session:
        return None
    others = member.campaign.members.exclude(role=Role.DM).select_related("user")
    if member.is_dm and (other := others.filter(pk=request.session[_key(member)]).first()):
        other.is_previewed = True
        return other
    end(request, member)
    return None
