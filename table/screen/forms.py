from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm, LineField, NumberField, ReasonField, as_field_errors
from campaign.models import Member
from characters import access
from characters.models import Character, Status
from rules.catalogue.rulebook import Rulebook
from rules.character.state import MAX_POINTS
from rules.sheet.comparison import Ability, find_ability, guesses

EVERYONE = "all"


class AbilityForm(forms.Form):
    name = LineField(required=False)

    def __init__(self, data: QueryDict, rulebook: Rulebook) -> None:
        super().__init__(data)
        self.rulebook = rulebook
        self.guesses: list[str] = []

    def clean_name(self) -> Ability | None:
        if not (typed := self.cleaned_data["name"]):
            return None
        self.guesses = guesses(self.rulebook, typed)
        with as_field_errors():
            return find_ability(self.rulebook, typed)


class QuickAwardForm(ActionForm):
    """`to` is the button that was pressed."""

    points = NumberField(1, MAX_POINTS, error_messages={"required": "Choose how many points."})
    reason = ReasonField(required=False)
    to = forms.CharField(error_messages={"required": "Choose who gets them."})

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.party = access.known_characters(member).filter(status=Status.PLAYING, is_npc=False)

    def clean_to(self) -> list[Character]:
        chosen = [who for who in self.party if self.cleaned_data["to"] in (EVERYONE, str(who.pk))]
        if not chosen:
            raise forms.ValidationError("Only someone who is in the party can be given that.")
        return chosen
