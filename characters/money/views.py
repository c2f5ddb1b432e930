from django.http import HttpRequest, HttpResponse

from campaign.access import players_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import done, page
from characters import access
from characters.money import forms, services


@players_only
def money(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    system = member.campaign.system
    currency = system.rulebook.words.currency
    form = forms.MoneyForm(submitted(request), system.levies(character.state), currency)
    if form.is_valid():
        data = form.cleaned_data
        with form.showing_refusals():
            act = services.transfer(
                member,
                form.key,
                character=character,
                amount=data["sign"] * data["amount"],
                reason=data["reason"],
                levies=data.get("levies", ()),
            )
            message = f"{act.entries.get().summary}." if data.get("levies") else "Saved."
            return done(request, character.get_absolute_url(), message)
    return page(request, member, "characters/money.html", form=form, character=character)
