"""The lines of a sheet's heading. The days read two of them, so those are kept in a set form."""

from typing import Any

from django import forms

from campaign.forms import LineField, NumberField
from campaign.models import Campaign
from characters.fields import BirthdayField
from rules.catalogue.schema import Detail
from rules.character.state import MAX_AGE


class AgeField(NumberField):
    """Cleans to a whole number in text."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(0, MAX_AGE, **kwargs)

    def clean(self, value: Any) -> str:
        years = super().clean(value)
        return "" if years is None else str(years)


def detail_field(campaign: Campaign, detail: Detail) -> forms.Field:
    match detail.key:
        case "age":
            return AgeField(label=detail.name, required=False)
        case "birthday":
            return BirthdayField(campaign, label=detail.name, required=False)
    return LineField(label=detail.name, required=False)
