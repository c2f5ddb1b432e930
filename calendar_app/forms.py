from typing import Any

from django import forms

from calendar_app.arithmetic import OUT_OF_RANGE, Calendar
from calendar_app.models import LONGEST_ADVANCE
from calendar_app.schema import LAST_YEAR
from calendar_app.services import HOW_FAR
from campaign.forms import ActionForm, NumberField
from rules.errors import Refusal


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


class YearForm(forms.Form):
    year = NumberField(
        -LAST_YEAR,
        LAST_YEAR,
        required=False,
        label="Go to a year",
        widget=forms.NumberInput({"placeholder": "Year"}),
        error_messages={
            "invalid": "Give the year as a whole number.",
            "min_value": OUT_OF_RANGE,
            "max_value": OUT_OF_RANGE,
        },
    )

    def __init__(self, *args: Any, calendar: Calendar, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.calendar = calendar

    def clean_year(self) -> int | None:
        year: int | None = self.cleaned_data["year"]
        if year is not None:
            try:
                self.calendar.days_of(year)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.message) from refusal
        return year

    def year_or(self, default: int) -> int:
        year: int | None = self.cleaned_data["year"] if self.is_valid() else None
        return default if year is None else year
