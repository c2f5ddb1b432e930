from django import forms

from campaign.forms import ActionForm, TextField
from characters.fields import as_field_errors
from characters.sheet import portraits


class NotesForm(ActionForm):
    text = TextField(rows=12, label="Notes")
    seen = forms.CharField(widget=forms.HiddenInput)


class PortraitForm(ActionForm):
    picture = forms.FileField(
        help_text="Up to 10 MB. It is cropped to an upright frame.",
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def clean_picture(self) -> bytes:
        with as_field_errors():
            return portraits.to_portrait(self.cleaned_data["picture"])
