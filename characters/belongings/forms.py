from django import forms
from django.core.exceptions import ValidationError

from campaign.forms import ActionForm, LineField, NumberField, ReasonField
from characters.fields import MoneyField
from rules.state import MAX_QUANTITY, Item


class ItemForm(ActionForm):
    name = LineField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    quantity = NumberField(1, MAX_QUANTITY, initial=1)
    note = ReasonField(required=False)

    @property
    def item(self) -> Item:
        return Item(**{name: self.cleaned_data[name] for name in ("name", "quantity", "note")})


class MoneyForm(ActionForm):
    sign = forms.TypedChoiceField(
        label="Money",
        choices=[(-1, "Paid"), (1, "Received")],
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
    )
    amount = MoneyField()
    reason = ReasonField(label="For", required=False)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount <= 0:
            raise ValidationError("Give an amount above 0, and choose Paid or Received.")
        return amount
