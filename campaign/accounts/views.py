from copy import copy
from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaign.accounts import owner
from campaign.accounts.forms import HandOverSiteForm, LoginForm, ProfileForm, SignUpForm
from campaign.forms import submitted
from campaign.models import User
from rules.errors import Refusal

# Django has to be told which backend vouches for a user who did not come through `authenticate`.
BACKEND = "django.contrib.auth.backends.ModelBackend"


class Login(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            no_accounts=not User.objects.filter(is_active=True).exists(),
            open_signup=settings.OPEN_SIGNUP,
            **kwargs,
        )


def welcome(request: HttpRequest, user: User, url: str = "home") -> HttpResponse:
    """Log a new user in, and send them on."""
    auth.login(request, user, BACKEND)
    messages.success(request, f"Welcome, {user}.")
    return redirect(url)


@login_not_required
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        return render(request, "accounts/invitation_only.html", status=403)
    form = SignUpForm(submitted(request))
    if user := form.create_user():
        return welcome(request, user)
    return render(request, "accounts/sign_up.html", {"form": form})


@login_not_required
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not owner.is_setup_token(token):
        raise Http404
    form = SignUpForm(submitted(request), instance=User(is_owner=True))
    if not owner.has_owner() and (user := form.create_user()):
        return welcome(request, user)
    if owner.has_owner():
        return render(request, "accounts/setup_used.html", status=410)
    return render(request, "accounts/setup.html", {"form": form})


def profile(request: HttpRequest) -> HttpResponse:
    # Edit a copy: even an invalid ModelForm changes its instance, which the page's menu shows.
    form = ProfileForm(submitted(request), instance=copy(cast(User, request.user)))
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        messages.success(request, "Your account is saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


@sensitive_post_parameters()
def hand_over(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not request.user.is_owner:
        raise PermissionDenied("Only the site’s owner can hand it over.")
    form = HandOverSiteForm(request)
    if form.is_valid():
        try:
            owner.hand_over(request.user, heir := form.cleaned_data["heir"])
        except Refusal as refusal:
            form.add_error("heir", refusal.message)
        else:
            messages.success(request, f"{heir} now owns this site.")
            return redirect("profile")
    return render(request, "accounts/hand_over.html", {"form": form})
