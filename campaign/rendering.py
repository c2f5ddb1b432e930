"""How views answer, with and without htmx."""

from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaign.models import Member


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def page(
    request: HttpRequest, member: Member, template: str | list[str], **context: Any
) -> HttpResponse:
    """Render one of a campaign's pages, panels or fragments."""
    campaign = member.campaign
    shared = {"member": member, "campaign": campaign, "words": campaign.system.rulebook.words}
    return render(request, template, shared | context)


def changed(response: HttpResponse) -> HttpResponse:
    """Tell the page behind the panel to fetch itself again."""
    return trigger_client_event(response, "changed")


def done(request: HttpRequest, url: str, message: str = "") -> HttpResponse:
    """End a successful form: close its panel and refresh in place, or without htmx go to `url`."""
    if message:
        messages.success(request, message)
    if HtmxDetails(request):
        return trigger_client_event(changed(HttpResponse(status=204)), "finished")
    return redirect(url)


def refused(request: HttpRequest, member: Member, form: BaseForm) -> HttpResponse:
    """Say why a button did nothing. The page behind is likely out of date, so it is refreshed."""
    return changed(page(request, member, "refused.html", form=form))
