from math import isfinite
from typing import IO, Any

from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm, as_field_errors
from campaign.models import Member, User
from tenday.archive import limits
from tenday.archive.handing_over import possible_heirs
from tenday.hosting.disk import MEGABYTE


class ImportForm(ActionForm):
    archive = forms.FileField(
        label="The campaign’s archive",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
        error_messages={"required": "Choose the zip file that Export made."},
    )

    def __init__(self, *args: Any, importer: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._importer = importer
        most = limits.max_bytes() / MEGABYTE
        limit = f", up to {most:,.0f} MB unpacked" if isfinite(most) else ""
        self.fields["archive"].help_text = f"A zip file{limit}."

    def clean_archive(self) -> IO[bytes]:
        """Report at once what the manifest shows to be wrong. The job checks the rest."""
        file: IO[bytes] = self.cleaned_data["archive"]
        with as_field_errors():
            limits.check_upload(file, self._importer)
        return file


class HeirField(forms.ModelChoiceField[Member]):
    def label_from_instance(self, obj: Member) -> str:
        """Adds the username, because anyone can choose any display name."""
        return f"{obj} ({obj.user.username})" if obj.user.display_name else str(obj)


class HandOverForm(ActionForm):
    def __init__(self, data: QueryDict | None, dm: Member, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["heir"] = HeirField(
            possible_heirs(dm),
            label="Who is it?",
            widget=forms.RadioSelect,
            error_messages={"required": "Choose who takes this place."},
        )
