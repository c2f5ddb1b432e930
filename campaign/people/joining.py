"""The pages behind an invitation link. Its token is all that a visitor needs to see them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import welcome
from campaign.forms import submitted
from campaign.models import Invitation
from campaign.people import services
from rules.errors import Refusal


def _invitation(campaign_id: int, token: str) -> Invitation:
    invitations = Invitation.objects.filter(campaign__deleted_at=None).select_related("campaign")
    return get_object_or_404(invitations, campaign=campaign_id, token=token)


def _closed(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "people/invitation_closed.html", {"reason": reason}, status=410)


@login_not_required
def join(request: HttpRequest, campaign_id: int, token: str) -> HttpResponse:
    invitation = _invitation(campaign_id, token)
    if invitation.campaign.members.filter(user=request.user.pk).exists():
        return redirect(invitation.campaign)
    if invitation.why_closed:
        return _closed(request, invitation.why_closed)
    if request.method != "POST" or not request.user.is_authenticated:
        return render(request, "people/join.html", {"invitation": invitation})
    try:
        services.join(request.user, invitation)
    except Refusal as refusal:
        return _closed(request, refusal.message)
    messages.success(request, f"Welcome to {invitation.campaign}.")
    return redirect(invitation.campaign)


@login_not_required
@sensitive_post_parameters()
def sign_up(request: HttpRequest, campaign_id: int, token: str) -> HttpResponse:
    invitation = _invitation(campaign_id, token)
    if request.user.is_authenticated:
        return redirect(invitation)
    if invitation.why_closed:
        return _closed(request, invitation.why_closed)
    form = SignUpForm(submitted(request))
    try:
        # A link that closes at the last moment must not leave an account behind.
        with transaction.atomic():
            if user := form.create_user():
                services.join(user, invitation)
    except Refusal as refusal:
        return _closed(request, refusal.message)
    if user:
        return welcome(request, user, invitation.campaign.get_absolute_url())
    return render(request, "people/sign_up.html", {"invitation": invitation, "form": form})
