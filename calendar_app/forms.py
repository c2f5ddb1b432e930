import re
from typing import Any

from django import forms

from calendar_app.arithmetic import OUT_OF_RANGE, Calendar
from calendar_app.fields import DayField
from calendar_app.models import DAY_PARTS
from calendar_app.schema import LAST_YEAR
from calendar_app.time_of_day import WHICH_PART
from campaign.forms import ActionForm, NumberField
from campaign.models import Campaign
from rules.errors import Refusal

YEAR_ERRORS = {
    **dict.fromkeys(["required", "invalid"], "Give the year as a whole number."),
    **dict.fromkeys(["min_value", "max_value"], OUT_OF_RANGE),
}


class YearForm(forms.Form):
    year = NumberField(
        -LAST_YEAR,
        LAST_YEAR,
        required=False,
        label="Go to a year",
        widget=forms.NumberInput({"placeholder": "Year"}),
        error_messages=YEAR_ERRORS,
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


class FindDayForm(forms.Form):
    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["date"] = DayField(campaign, label="Date", placeholder="day 104, +30…")
        self.fields["date"].widget.attrs["autofocus"] = True


class TimeForm(ActionForm):
    day = forms.IntegerField(required=False)
    part = NumberField(
        1,
        DAY_PARTS,
        error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], WHICH_PART),
    )


class CountedYearField(NumberField):
    """A year that may have a thousands separator: 23,467."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(re.sub(r",(?=\d{3}\b)", "", str("" if value is None else value)))


class ConverterForm(forms.Form):
    """A year in any era. Once valid, `cleaned_data["year"]` is the calendar's own number."""

    number = CountedYearField(
        -2 * LAST_YEAR,
        2 * LAST_YEAR,
        label="Year",
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages=YEAR_ERRORS,
    )

    def __init__(self, *args: Any, calendar: Calendar, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.calendar = calendar
        self.eras = {era.name: era for era in calendar.eras}
        counts = [("", "This calendar"), *((name, name) for name in self.eras)]
        self.fields["count"] = forms.ChoiceField(choices=counts, required=False, label="Counted by")

    def clean(self) -> None:
        if self.errors:
            return
        number, era = self.cleaned_data["number"], self.eras.get(self.cleaned_data["count"])
        try:
            year = self.calendar.year_counted(era, number) if era else number
            self.calendar.days_of(year)
            self.cleaned_data["year"] = year
        except Refusal as refusal:
            self.add_error("number", refusal.message)
