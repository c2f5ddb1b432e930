from django import forms

from campaign.forms import ActionForm, LineField, TextField
from campaign.models import NAME_LENGTH
from characters.fields import as_field_errors
from journal.prose.pictures import to_webp


class PreviewForm(forms.Form):
    text = TextField(rows=1)
    page = forms.IntegerField(required=False)
    dm_part = forms.BooleanField(required=False)


class SuggestionForm(forms.Form):
    typed = LineField(max_length=NAME_LENGTH, required=False)


class PictureForm(ActionForm):
    picture = forms.FileField(
        help_text="Up to 10 MB.",
        widget=forms.FileInput({"accept": "image/*"}),
        error_messages={"required": "Choose a picture.", "empty": "That file is empty."},
    )
    description = LineField(required=False, help_text="For those who cannot see it.")

    def clean_picture(self) -> bytes:
        with as_field_errors():
            return to_webp(self.cleaned_data["picture"])
