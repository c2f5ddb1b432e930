from django import forms

from campaign.forms import ActionForm, LineField, NumberField, ReasonField
from rules.state import MAX_QUANTITY, Item


class ItemForm(ActionForm):
    name = LineField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    quantity = NumberField(1, MAX_QUANTITY, initial=1)
    note = ReasonField(required=False)

    @property
    def item(self) -> Item:
        return Item(**{name: self.cleaned_data[name] for name in ("name", "quantity", "note")})
