from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaign.access import dm_only
from campaign.forms import submitted
from campaign.house_rules import forms, services
from campaign.models import Member
from campaign.rendering import done, page


def _saved(request: HttpRequest, member: Member) -> HttpResponse:
    return done(request, reverse("compendium:house_rules", args=[member.campaign_id]), "Saved.")


@dm_only
def setting(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    found = member.campaign.system.rulebook.settings.get(key)
    if found is None:
        raise Http404
    form = forms.SettingForm(submitted(request), found)
    if form.is_valid():
        with form.showing_refusals("value"):
            services.change_setting(member, form.key, key=key, value=form.cleaned_data["value"])
            return _saved(request, member)
    usual = member.campaign.rules_as_shipped.settings[key]
    return page(request, member, "house_rules/change.html", form=form, entry=found, usual=usual)


@dm_only
def table(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    found = member.campaign.system.rulebook.tables.get(key)
    if found is None:
        raise Http404
    form = forms.TableForm(submitted(request), initial={"rows": "\n".join(found.rows)})
    if form.is_valid():
        with form.showing_refusals("rows"):
            rows = form.cleaned_data["rows"].splitlines()
            services.change_table(member, form.key, key=key, rows=rows)
            return _saved(request, member)
    return page(request, member, "house_rules/change.html", form=form, entry=found)
