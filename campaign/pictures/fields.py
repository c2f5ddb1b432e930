from typing import Any

from django import forms

from campaign.pictures.converting import convert
from campaign.pictures.limits import MAX_BYTES, PictureFormat
from rules.errors import Refusal

# Windows and Linux do not count HEIC among `image/*`. Naming its media type would make Safari
# convert other pictures to it.
ACCEPT = "image/*,.heic,.heif"


class PictureField(forms.FileField):
    """Cleans to the bytes of the converted picture."""

    default_error_messages = {"required": "Choose a picture.", "empty": "That file is empty."}

    def __init__(self, target: PictureFormat, *, help_text: str = "") -> None:
        limit = f"Up to {MAX_BYTES // 10**6} MB."
        widget = forms.FileInput({"accept": ACCEPT})
        super().__init__(widget=widget, help_text=f"{limit} {help_text}".strip())
        self.target = target

    def clean(self, data: Any, initial: Any = None) -> bytes:
        try:
            return convert(super().clean(data, initial), self.target)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
