"""A campaign's members, its invitations and its settings."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.access import ANY_MEMBER, INVITATION, dm_only, members_only
from campaign.accounts.links import is_local, shared_url
from campaign.deleting import DAYS_KEPT
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.people import services
from campaign.people.forms import InviteForm, RemoveForm, RoleForm, SettingsForm
from campaign.policies import Hidden
from campaign.rendering import done, page


def _members_url(member: Member) -> str:
    return reverse("people:members", args=[member.campaign_id])


@members_only
def members(request: HttpRequest, member: Member) -> HttpResponse:
    everyone = member.campaign.members.select_related("user")
    links = member.campaign.invitations.open().order_by("-created_at")
    address = shared_url(request)
    return page(
        request,
        member,
        "people/members.html",
        members=sorted(everyone, key=lambda each: (each.role, str(each).casefold())),
        invitations=links if member.can_run else (),
        site_url=address,
        only_here=is_local(address),
    )


@dm_only
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    form = InviteForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            role, days = form.cleaned_data["role"], form.cleaned_data["days"]
            services.invite(member, form.key, role=role, days=days)
            return done(request, _members_url(member), "The link is ready to copy and send.")
    return page(request, member, "people/invite.html", form=form)


@dm_only
def revoke(request: HttpRequest, member: Member, invitation_id: int) -> HttpResponse:
    invitation = INVITATION.get(member, invitation_id)
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.revoke(member, form.key, invitation)
            return done(request, _members_url(member), "That link no longer works.")
    return page(request, member, "people/revoke.html", form=form, invitation=invitation)


@dm_only
def change_role(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    target = ANY_MEMBER.get(member, member_id)
    form = RoleForm(submitted(request), initial={"role": target.role})
    if form.is_valid():
        with form.showing_refusals():
            services.change_role(member, form.key, target, role=form.cleaned_data["role"])
            return done(request, _members_url(member), f"{target}’s role is saved.")
    return page(request, member, "people/role.html", form=form, target=target)


@dm_only
def remove(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    target = ANY_MEMBER.get(member, member_id)
    if target == member:
        return redirect("people:leave", member.campaign_id)
    form = RemoveForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            revoke_links = form.cleaned_data["revoke_links"]
            services.remove_member(member, form.key, target, revoke_links=revoke_links)
            return done(request, _members_url(member), f"{target} is no longer in the campaign.")
    has_links = member.campaign.invitations.open().exists()
    return page(
        request, member, "people/remove.html", form=form, target=target, has_links=has_links
    )


@members_only
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            # The second of a double click finds them gone already.
            with suppress(Hidden):
                services.leave(member, form.key)
            messages.success(request, f"You have left {member.campaign}.")
            return redirect("home")
    return page(request, member, "people/leave.html", form=form)


@dm_only
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    names = ("name", "open_sheets", "physical_dice")
    initial = {name: getattr(member.campaign, name) for name in names}
    form = SettingsForm(submitted(request), initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            services.configure(member, form.key, **form.changes)
            return done(request, request.path, "The settings are saved.")
    return page(request, member, "people/settings.html", form=form, days=DAYS_KEPT)


@dm_only
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.archive(member, form.key)
            return done(request, member.campaign.get_absolute_url(), "The campaign is archived.")
    return page(request, member, "people/archive.html", form=form)


@dm_only
def reopen(request: HttpRequest, member: Member) -> HttpResponse:
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.reopen(member, form.key)
            return done(request, member.campaign.get_absolute_url(), "The campaign is open again.")
    return page(request, member, "people/reopen.html", form=form)


@dm_only
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.delete_campaign(member, form.key)
            messages.success(request, f"{member.campaign} is deleted.")
            return redirect("home")
    return page(request, member, "people/delete.html", form=form, days=DAYS_KEPT)
