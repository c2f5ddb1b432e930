from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaign.forms import ActionForm, ReasonField
from characters.fields import MoneyField
from characters.money.services import CHANGED
from rules.character.belongings import Levy


class LeviesField(forms.TypedMultipleChoiceField):
    """Each choice carries its rate, so one that changed while the page was open is refused."""

    def __init__(self, levies: list[Levy]) -> None:
        offered = {f"{levy.key}:{levy.percent}": levy for levy in levies}
        super().__init__(
            label=" and ".join(levy.name for levy in levies),
            choices=[
                (choice, f"{levy.income}: {levy.percent}% goes to {levy.payee}")
                for choice, levy in offered.items()
            ],
            coerce=offered.__getitem__,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": CHANGED},
        )


class MoneyForm(ActionForm):
    sign = forms.TypedChoiceField(
        label="Money",
        choices=[(-1, "Paid"), (1, "Received")],
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
    )
    reason = ReasonField(label="For", required=False)

    def __init__(self, data: QueryDict | None, levies: list[Levy], currency: str = "$") -> None:
        super().__init__(data)
        self.fields["amount"] = MoneyField(currency)
        if levies:
            self.fields["levies"] = LeviesField(levies)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount <= 0:
            raise ValidationError("Give an amount above 0, and choose Paid or Received.")
        return amount
