from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm
from characters.models import Character, Portrait
from characters.printing import sections
from characters.printing.printout import PaperSize


class SectionsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        return sections.is_known(value)


class PrintSheetForm(forms.Form):
    """How to print some characters' sheets. Every section starts out ticked."""

    section = SectionsField(label="Sections", required=False)
    paper = forms.ChoiceField(
        choices={PaperSize.A4: "A4", PaperSize.LETTER: "US Letter"},
        initial=PaperSize.A4,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, characters: Sequence[Character]) -> None:
        super().__init__(data)
        portrait = Portrait.objects.filter(character__in=characters).exists()
        offered = sections.on_offer((each.sheet for each in characters), portrait=portrait)
        self.offer("section", offered, list(offered))

    def offer(self, name: str, choices: dict[Any, str], ticked: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.initial = choices, ticked


class PartyForm(PrintSheetForm, ActionForm):
    characters = forms.TypedMultipleChoiceField(
        label="Sheets",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one sheet.",
            "invalid_choice": "One of those sheets can no longer be printed. Check the rest.",
        },
    )
    double_sided = forms.BooleanField(
        label="I print on both sides",
        help_text="Adds an empty page where two characters would share a leaf.",
        required=False,
    )

    field_order = ["characters"]

    def __init__(self, data: QueryDict | None, characters: Sequence[Character]) -> None:
        super().__init__(data, characters)
        names = {each.pk: f"{each} (NPC)" if each.is_npc else each.name for each in characters}
        self.offer("characters", names, [each.pk for each in characters if not each.is_npc])
