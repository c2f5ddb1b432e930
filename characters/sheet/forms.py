from django import forms

from campaign.forms import ActionForm, TextField
from campaign.pictures.fields import PictureField
from campaign.pictures.limits import PORTRAIT


class NotesForm(ActionForm):
    text = TextField(rows=12, label="Notes", allows_private=True)
    shared = forms.BooleanField(required=False, label="Share them with all who can open this sheet")
    seen = forms.CharField(widget=forms.HiddenInput)


class PortraitForm(ActionForm):
    picture = PictureField(PORTRAIT, help_text="It is cropped to an upright frame.")
