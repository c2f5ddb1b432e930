from django.http import HttpRequest, HttpResponse

from campaign.access import players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import done, page
from characters import access
from characters.money import forms, services


@players_only
def money(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.get_own_character(member, character_id)
    form = forms.MoneyForm(submitted(request))
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            amount = data["sign"] * data["amount"]
            services.transfer(
                member, form.key, character=character, amount=amount, reason=data["reason"]
            )
            return done(request, character.get_absolute_url(), "Saved.")
    return page(request, member, "characters/money.html", form=form, character=character)
