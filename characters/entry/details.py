"""The lines of a sheet's heading. The days read two of them, so those are kept in a set form."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from calendar_app.clock import today
from campaign.forms import LineField, NumberField
from campaign.models import Campaign
from characters import birthdays
from rules.catalogue.schema import Detail
from rules.character.state import MAX_AGE
from rules.errors import Refusal


class AgeField(NumberField):
    """Cleans to a whole number in text."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(0, MAX_AGE, **kwargs)

    def clean(self, value: Any) -> str:
        years = super().clean(value)
        return "" if years is None else str(years)


class BirthdayField(LineField):
    """Cleans to a day in the calendar's own words, without a year."""

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        self.today = today(campaign)
        example = {"placeholder": self.today.without_year, "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(example), **kwargs)

    def clean(self, value: Any) -> str:
        if not (typed := super().clean(value)):
            return ""
        try:
            return birthdays.read(typed, self.today)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from refusal


def detail_field(campaign: Campaign, detail: Detail) -> forms.Field:
    match detail.key:
        case "age":
            return AgeField(label=detail.name, required=False)
        case "birthday":
            return BirthdayField(campaign, label=detail.name, required=False)
    return LineField(label=detail.name, required=False)
