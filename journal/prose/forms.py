from django import forms

from campaign.forms import ActionForm, LineField, TextField
from campaign.models import NAME_LENGTH
from campaign.pictures.fields import PictureField
from campaign.pictures.limits import IN_A_PAGE


class PreviewForm(forms.Form):
    text = TextField(rows=1, allows_private=True)
    page = forms.IntegerField(required=False)
    dm_part = forms.BooleanField(required=False)


class SuggestionForm(forms.Form):
    typed = LineField(max_length=NAME_LENGTH, required=False, allows_private=True)


class PictureForm(ActionForm):
    picture = PictureField(IN_A_PAGE)
    description = LineField(required=False, help_text="For those who cannot see it.")
