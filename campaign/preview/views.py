from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import viewing_as
from campaign.access import own_member
from campaign.forms import submitted
from campaign.models import Member, Role
from campaign.rendering import page


class ViewAsForm(forms.Form):
    member = forms.ModelChoiceField(
        Member.objects.none(),
        error_messages={
            "required": "Choose someone.",
            "invalid_choice": "They are no longer a player or a spectator here.",
        },
    )


def choose(request: HttpRequest, campaign_id: int) -> HttpResponse:
    dm = own_member(request, campaign_id)
    if not dm.is_dm:
        raise PermissionDenied("Only a DM can view the campaign as someone else.")
    others = dm.campaign.members.exclude(role=Role.DM).select_related("user")
    form = ViewAsForm(submitted(request))
    form.fields["member"].queryset = others  # type: ignore[attr-defined]
    if form.is_valid():
        viewing_as.begin(request, dm, form.cleaned_data["member"])
        return redirect(dm.campaign)
    listed = sorted(others, key=lambda other: (other.role, str(other).casefold()))
    return page(request, dm, "preview/choose.html", form=form, others=listed)


@require_POST
def stop(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Back to the same page, as the DM sees it."""
    member = own_member(request, campaign_id)
    viewing_as.end(request, member)
    here = request.POST.get("here", "")
    home = member.campaign.get_absolute_url()
    return HttpResponseRedirect(here if here.startswith(home) else home)
