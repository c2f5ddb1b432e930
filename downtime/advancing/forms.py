from typing import Any

from django import forms
from django.http import QueryDict

from calendar_app import clock
from calendar_app.fields import DayField
from calendar_app.models import LONGEST_ADVANCE
from campaign.forms import ActionForm, IdsField, NumberField
from campaign.models import Campaign
from downtime.advancing.services import HOW_FAR, usual_place
from rules.downtime.plans import PLACES, Place

OUT_OF_DATE = "This form is out of date. Try again."


class AdvanceForm(ActionForm):
    """Takes a number of days or a date. A `quick` button overrides whatever was typed."""

    from_day = forms.IntegerField(
        required=False, widget=forms.HiddenInput, error_messages={"invalid": OUT_OF_DATE}
    )
    accepted = IdsField()
    place = forms.ChoiceField(
        choices=PLACES,
        required=False,
        label="The days are spent",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "Choose the town or the road."},
    )
    days = NumberField(
        1,
        LONGEST_ADVANCE,
        required=False,
        label="Any number of days",
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], HOW_FAR),
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        self.usual_place = usual_place(campaign)
        self.today = clock.today(campaign)
        if data is not None and "quick" in data:
            data = data.copy()
            data["days"], data["date"] = str(data["quick"]), ""
        super().__init__(data, initial={"place": self.usual_place})
        if not campaign.system.downtime.has_places:
            del self.fields["place"]
        example = "".join(str(coming.date) for coming in clock.upcoming(campaign, 1))
        self.fields["date"] = DayField(
            campaign, required=False, label="Or to a date", placeholder=example
        )

    @property
    def chosen_place(self) -> Place:
        sent = self["place"].data if "place" in self.fields else None
        return next((place for place in PLACES if place == sent), self.usual_place)

    @property
    def is_blank(self) -> bool:
        return not (self["days"].data or self["date"].data)

    def clean_date(self) -> int | None:
        """Returns the number of days until the date."""
        if self.cleaned_data["date"] is None:
            return None
        date = self.today.calendar.date(self.cleaned_data["date"])
        days = date.day - self.today.day
        if days < 1:
            hint = f"Give a later day, or “next {date.without_year}”."
            raise forms.ValidationError(f"{date} is not after today. {hint}")
        if days > LONGEST_ADVANCE:
            raise forms.ValidationError(
                f"{date} is {days:,} days away. One advance is at most {LONGEST_ADVANCE:,}."
            )
        return days

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "days" in data and "date" in data:
            if data["days"] and data["date"]:
                raise forms.ValidationError({"date": "Give a number of days or a date, not both."})
            data["days"] = data["days"] or data["date"]
            if not data["days"]:
                raise forms.ValidationError({"days": HOW_FAR})
        return data
