from django import forms

from calendar_app.models import LONGEST_ADVANCE
from calendar_app.services import HOW_FAR
from campaign.forms import ActionForm, NumberField


class AdvanceForm(ActionForm):
    from_day = forms.IntegerField(
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid": "This form is out of date. Try again."},
    )
    days = NumberField(
        1,
        LONGEST_ADVANCE,
        label="Or any number of days",
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], HOW_FAR),
    )
