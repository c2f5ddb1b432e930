from django import forms
from django.core.exceptions import ValidationError

from campaign.forms import ActionForm, ReasonField
from characters.fields import MoneyField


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
