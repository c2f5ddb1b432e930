"""Lists, typed as text."""

import re
from typing import Any

from django import forms

from campaign.forms import LineField, PlainField


class NamesField(PlainField):
    """Names one to a line, or on one line between commas."""

    def prepare_value(self, value: Any) -> Any:
        between = "\n" if isinstance(self.widget, forms.Textarea) else ", "
        return between.join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        names = text.splitlines() if "\n" in text else text.split(",")
        return [name.strip() for name in names if name.strip()]


class IntervalsField(LineField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(value)
        if not re.fullmatch(r"\d+(?:[ ,;]+\d+)*", text):
            raise forms.ValidationError("Give years, such as “4” or “4, 100, 400”.")
        return [int(years) for years in re.findall(r"\d+", text)]
