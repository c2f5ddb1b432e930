from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaign.accounts.forms import PasswordForm
from campaign.models import User
from rules.errors import Refusal
from tenday.deleting.accounts import services
from tenday.deleting.accounts.consequences import Consequences


@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordForm(request)
    if form.is_valid():
        try:
            services.delete_account(request.user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("login")
    context = {
        "form": form,
        "consequences": Consequences(request.user),
        "neutral": services.NEUTRAL_NAME,
    }
    return render(request, "deleting/account.html", context)
