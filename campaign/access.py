"""Who may see a campaign. What is hidden is a 404, as if it did not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from campaign.models import Member, User
from campaign.policies import DMS, MEMBERS, PLAYERS, RolePolicy, RowPolicy
from campaign.viewing_as import previewed

CampaignView = Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase]
RoutedView = Callable[..., HttpResponseBase]

HAS_LEFT = "{} is no longer in this campaign."
ANY_MEMBER = RowPolicy(lambda member: member.campaign.members.select_related("user"), HAS_LEFT)
PERSON = RowPolicy(
    lambda member: User.objects.filter(memberships__campaign=member.campaign_id), HAS_LEFT
)
INVITATION = RowPolicy(lambda member: member.campaign.invitations.all(), "That link is gone.")


def own_member(request: HttpRequest, campaign_id: int) -> Member:
    members = Member.objects.filter(campaign__deleted_at=None).select_related("campaign", "user")
    return get_object_or_404(members, campaign=campaign_id, user=request.user.pk)


def get_member(request: HttpRequest, campaign_id: int) -> Member:
    """The member whose view of the campaign to give: the user's own, or one that a DM previews."""
    member = own_member(request, campaign_id)
    if not (other := previewed(request, member)):
        return member
    # Kept on the request, so that even an error page shows the banner that ends the preview.
    request.previewed = other  # type: ignore[attr-defined]
    if request.method not in ("GET", "HEAD"):
        raise PermissionDenied(f"Nothing can be changed while you view as {other}.")
    return other


def _admitting(who: RolePolicy) -> Callable[[CampaignView], RoutedView]:
    """Make a decorator that gives a view the viewer's `member` in place of a `campaign_id`."""

    def decorate(view: CampaignView) -> RoutedView:
        @wraps(view)
        def routed(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            member = get_member(request, campaign_id)
            who.require(member)
            return view(request, member, **kwargs)

        return routed

    return decorate


members_only = _admitting(MEMBERS)
players_only = _admitting(PLAYERS)
dm_only = _admitting(DMS)
