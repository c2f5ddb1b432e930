from typing import Any

from django import forms

from calendar_app.arithmetic import OUT_OF_RANGE, Calendar
from calendar_app.schema import LAST_YEAR
from campaign.forms import NumberField
from rules.errors import Refusal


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
