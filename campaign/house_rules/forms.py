from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm, LineField, NumberField
from rules.schema import Setting


class SettingForm(ActionForm):
    def __init__(self, data: QueryDict | None, setting: Setting) -> None:
        super().__init__(data, initial={"value": setting.value})
        match setting.value:
            case bool():
                self.fields["value"] = forms.BooleanField(label=setting.name, required=False)
            case int():
                self.fields["value"] = NumberField(setting.low, setting.high, label="Number")
            case _:
                signs = ", ".join([*setting.reads, "whole numbers", "+ - * /", "min and max"])
                self.fields["value"] = LineField(label="Formula", help_text=f"It can use {signs}.")


class TableForm(ActionForm):
    rows = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 14}),
        help_text="One result a line, all equally likely. Empty it to get the usual table back.",
    )
