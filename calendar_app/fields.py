"""A form field for a day of a campaign's calendar."""

from contextlib import suppress
from typing import Any

from django import forms
from django.urls import reverse

from calendar_app import clock
from calendar_app.durations import distance
from calendar_app.parsing import parse_day
from campaign.models import Campaign
from rules.errors import Refusal


def read_day(campaign: Campaign, text: str) -> int:
    return parse_day(clock.calendar_of(campaign), text, campaign.day)


def describe_typed_day(campaign: Campaign, text: str) -> str:
    """What typed text was taken to mean, in full."""
    date = clock.calendar_of(campaign).date(read_day(campaign, text))
    return " · ".join(filter(None, [date.weekday, str(date), distance(date.day - campaign.day)]))


class DayInput(forms.TextInput):
    """A text input that shows the parsed date as the user types."""

    template_name = "calendar/day_input.html"

    def __init__(self, campaign: Campaign, placeholder: str) -> None:
        super().__init__({"autocomplete": "off", "spellcheck": "false", "placeholder": placeholder})
        self.campaign = campaign

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["url"] = reverse("calendar:reading", args=[self.campaign.pk])
        if value and "aria-invalid" not in context["widget"]["attrs"]:
            with suppress(Refusal):
                context["reading"] = describe_typed_day(self.campaign, value)
        return context


class DayField(forms.Field):
    """Takes a date as people type it, and gives the day's number. `initial` is a number too."""

    def __init__(self, campaign: Campaign, *, placeholder: str = "", **kwargs: Any) -> None:
        super().__init__(widget=DayInput(campaign, placeholder), **kwargs)
        self.campaign = campaign

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int):
            return str(clock.calendar_of(self.campaign).date(value))
        return value

    def to_python(self, value: str | None) -> int | None:
        if not value or value.isspace():
            return None
        try:
            return read_day(self.campaign, value)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
