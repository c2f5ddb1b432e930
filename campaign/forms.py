"""What all of Tenday's forms share."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.http import HttpRequest, QueryDict

from campaign.models import NAME_LENGTH, NOTE_LENGTH, REASON_LENGTH
from campaign.private_text import as_markdown, refuse_private
from rules.errors import Refusal

THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}([.,]?\d{3})*")
"""Digits grouped in thousands. A browser's number input keeps only the first separator."""


def submitted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, an empty POST counts."""
    return request.POST if request.method == "POST" else None


class ActionForm(forms.Form):
    """A form whose submission becomes an action."""

    once = forms.UUIDField(
        widget=forms.HiddenInput,
        initial=uuid4,
        error_messages={"required": "This form is out of date. Reload the page."},
    )

    refusal: Refusal | None = None

    @property
    def key(self) -> UUID:
        """The idempotency key: the same for a double click or a retry, new if a value changed."""
        sent = [(name, self[name].data) for name in self.fields]
        return uuid5(self.cleaned_data["once"], repr(sent))

    @contextmanager
    def showing_refusals(self, usual_field: str | None = None) -> Iterator[None]:
        """Turn a `Refusal` into an error on this form, beside its field if it names one."""
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            self.add_error(
                refusal.field if refusal.field in self.fields else usual_field, refusal.message
            )


class ChangesForm(ActionForm):
    """A form that saves only the fields its user changed, so that concurrent edits survive."""

    def __getitem__(self, name: str) -> forms.BoundField:
        field = super().__getitem__(name)
        field.field.show_hidden_initial = not field.is_hidden
        return field

    @property
    def changes(self) -> dict[str, Any]:
        """The changed fields' values. If no hidden initial values were posted, all count."""
        shown = self.visible_fields()
        knows_start = any(field.html_initial_name in self.data for field in shown)
        names = self.changed_data if knows_start else self.fields
        return {each.name: self.cleaned_data[each.name] for each in shown if each.name in names}


@contextmanager
def as_field_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(refusal.message) from None


class PlainField(forms.CharField):
    """Plain text that others may read, so a passage marked as private is a validation error.

    Set `allows_private` if no player reads the text, or if its service moves such passages.
    """

    def __init__(self, *, allows_private: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.allows_private = allows_private

    def clean(self, value: Any) -> Any:
        cleaned = super().clean(value)
        if cleaned and not (self.allows_private or self.widget.is_hidden):
            with as_field_errors():
                # Check the raw value: cleaning may join lines, and some marks must start a line.
                refuse_private(as_markdown(str(value)), instead="keep it in the journal")
        return cleaned


class LineField(PlainField):
    """One line of text, with runs of spaces closed up."""

    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())


class IdsField(forms.RegexField):
    """Hidden, space-separated ids of the rows that a page showed and its user confirmed."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        stale = {"invalid": "This form is out of date. Try again."}
        ids = r"^[0-9]{1,18}( [0-9]{1,18})*$"
        super().__init__(ids, required=False, strip=True, error_messages=stale)

    def clean(self, value: Any) -> list[int]:
        return [*map(int, super().clean(value).split())]


class ReasonField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=REASON_LENGTH, **kwargs)


class TextField(PlainField):
    """Several lines. Browsers send each line break as two characters; here it is one."""

    def __init__(self, *, rows: int, placeholder: str = "", **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "placeholder": placeholder})
        super().__init__(max_length=NOTE_LENGTH, required=False, widget=widget, **kwargs)
        # With `maxlength`, the browser would silently truncate a long paste.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NumberField(forms.IntegerField):
    """A whole number within limits, which may have a pasted minus sign or grouped thousands."""

    def __init__(self, low: int, high: int, **kwargs: Any) -> None:
        limits = f"Give a whole number from {low:,} to {high:,}.".replace("-", "−")
        messages = dict.fromkeys(["invalid", "min_value", "max_value"], limits)
        kwargs["error_messages"] = messages | kwargs.get("error_messages", {})
        super().__init__(min_value=low, max_value=high, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = value.strip().replace("−", "-")
            if THOUSANDS.fullmatch(value):
                value = re.sub(r"[.,]", "", value)
        return super().to_python(value)
