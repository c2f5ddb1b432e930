"""The review step: new house rules are shown with their effects, and saved on confirmation."""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaign.access import dm_only
from campaign.forms import ActionForm
from campaign.games import dependents
from campaign.games.access import house_rules_of
from campaign.games.house_rules import differences, services
from campaign.models import Member
from campaign.rendering import done, page
from rules.catalogue.house_rules import HouseRules

AGAIN = "again"
OUT_OF_DATE = "This form is out of date. Start again."


class ConfirmRulesForm(ActionForm):
    rules = forms.CharField(widget=forms.HiddenInput, error_messages={"required": OUT_OF_DATE})
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    back = forms.CharField(widget=forms.HiddenInput, required=False)
    """The signed path and data of the form that proposed the rules, to return to on a refusal."""

    def clean_back(self) -> dict[str, Any]:
        try:
            return dict(signing.loads(self.cleaned_data["back"], salt=__name__))
        except signing.BadSignature:
            return {}

    def clean_rules(self) -> HouseRules:
        try:
            return HouseRules.model_validate_json(self.cleaned_data["rules"])
        except ValidationError:
            raise forms.ValidationError(OUT_OF_DATE) from None


def _way_back(request: HttpRequest, typed: QueryDict) -> dict[str, Any]:
    pairs = [(name, value) for name, values in typed.lists() for value in values]
    return {"path": request.path, "typed": [p for p in pairs if p[0] != "csrfmiddlewaretoken"]}


def review(
    request: HttpRequest,
    member: Member,
    rules: HouseRules,
    *,
    title: str,
    button: str = "Save",
    typed: QueryDict | None = None,
    template: str = "house_rules/review.html",
    **context: object,
) -> HttpResponse:
    """A panel that shows what `rules` would change, with a button that saves them.

    Invalid rules raise a `Refusal`, so call this within `form.showing_refusals()`. Given `typed`,
    the panel has a button that posts that data back to this URL, with `AGAIN`.
    """
    campaign = member.campaign
    system, now = services.system_under(campaign, rules), house_rules_of(campaign)
    written = rules.model_dump_json(exclude_defaults=True)
    back = _way_back(request, typed) if typed else {}
    signed = signing.dumps(back, salt=__name__, compress=True)
    return page(
        request,
        member,
        template,
        form=ConfirmRulesForm(initial={"rules": written, "seen": now.fingerprint, "back": signed}),
        title=title,
        button=button,
        moved=dependents.impacts(campaign, system),
        differences=list(
            differences.between(
                campaign.system.rulebook, system.rulebook, campaign.rules_as_shipped
            )
        ),
        back=back,
        **context,
    )


@require_POST
@dm_only
def save(request: HttpRequest, member: Member) -> HttpResponse:
    form = ConfirmRulesForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            rules, seen = form.cleaned_data["rules"], form.cleaned_data["seen"]
            services.save_rules(member, form.key, rules=rules, seen=seen)
            index = reverse("compendium:house_rules", args=[member.campaign_id])
            return done(request, index, "The house rules are saved.")
    reasons = [error for errors in form.errors.values() for error in errors]
    context = {"title": "Not saved", "reason": reasons[0], "back": form.cleaned_data.get("back")}
    return page(request, member, "house_rules/refused.html", **context)
