from django import forms
from django.http import HttpRequest

from campaign.forms import ActionForm, submitted
from campaign.models import Member
from characters.fields import NPC, PlayerField


class ImportCharacterForm(ActionForm):
    file = forms.FileField(
        label="Character file",
        widget=forms.FileInput({"accept": ".json,.txt,application/json"}),
        help_text="JSON, of up to 5 MB.",
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )

    def __init__(self, request: HttpRequest, member: Member) -> None:
        super().__init__(submitted(request), request.FILES or None)
        if member.is_dm:
            self.fields["player"] = PlayerField(member, initial=NPC)
