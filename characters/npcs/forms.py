from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaign.forms import ActionForm, LineField
from characters.fields import TextField
from rules.paper import BadLines
from rules.ratings import read_ratings
from rules.state import State
from rules.system import GameSystem


class RatingsForm(ActionForm):
    ratings = TextField(
        rows=6,
        placeholder="Attentiveness 26 level 4\nWillpower 14\nAttack 12",
        help_text=(
            "One a line: a stat with its number, or a skill with its rating, its level or both. "
            "The rules do not check them, and every other stat is average."
        ),
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, system: GameSystem, **initial: str) -> None:
        super().__init__(data, initial=initial)
        self.system = system
        self.fields["ratings"].widget.attrs["spellcheck"] = "false"

    def clean_ratings(self) -> State:
        try:
            return read_ratings(self.system, self.cleaned_data["ratings"])
        except BadLines as bad:
            raise ValidationError(bad.messages) from None


class QuickNpcForm(RatingsForm):
    name = LineField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    field_order = ("name", "ratings")
