from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaign.forms import ActionForm, LineField, NumberField, TextField
from campaign.models import Campaign, Member
from characters.creation.staleness import starting_point
from characters.entry.details import BirthdayField
from characters.fields import NPC, PlayerField
from rules.character import retirement
from rules.creation.protocol import Prompt, Work
from rules.operations.inputs import Input, Option
from rules.sheet.panels import Deed

MOST_RADIO_BUTTONS = 10
WAYS = (
    Option(
        "steps", "I do", "Step by step. You need not know the rules, and all is saved as you go."
    ),
    Option("ready", "Tenday does", "Ready to play at once. You can look it over and change it."),
)


class NameForm(ActionForm):
    name = LineField(widget=forms.TextInput({"autocomplete": "off", "autofocus": True}))


class StartForm(NameForm):
    how = forms.ChoiceField(
        label="Who makes the choices?",
        choices=lambda: [(option.value, _label(option)) for option in WAYS],
        initial="steps",
        required=False,
        widget=forms.RadioSelect({"class": "games"}),
    )

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        self.fields["name"].help_text = "You can change it later."
        if member.is_dm:
            self.fields["player"] = PlayerField(member, initial=NPC)


class GenerateForm(NameForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        packages = retirement.on_offer(campaign.system.rulebook.packages.values())
        options = [Option(package.key, package.name) for package in packages]
        options.append(Option("", "None: an ordinary person"))
        ask = Input("package", "Package", "choice", options[0].value, options=options)
        if packages:
            self.fields["package"] = _field(ask, campaign)


def _label(option: Option) -> str:
    if not option.note:
        return option.label
    return format_html('<span>{} <span class="working">{}</span></span>', option.label, option.note)


def _field(ask: Input, campaign: Campaign) -> forms.Field:
    common: dict[str, Any] = {"label": ask.label, "initial": ask.default, "help_text": ask.help}
    choices = [(option.value, _label(option)) for option in ask.options]
    match ask.kind:
        case "switch":
            return forms.BooleanField(required=False, **common)
        case "text":
            return TextField(rows=10, **common)
        case "several":
            boxes = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, widget=boxes, required=False, **common
            )
        case "choice":
            widget = forms.RadioSelect if len(choices) <= MOST_RADIO_BUTTONS else forms.Select
            return forms.ChoiceField(
                choices=choices, widget=widget, required=ask.required, **common
            )
        case "number":
            return NumberField(ask.low, ask.high, required=ask.required, **common)
        case "day":
            return BirthdayField(campaign, required=ask.required, **common)
    line = forms.TextInput({"autocomplete": "off"})
    if ask.options:
        line.attrs["list"] = f"{ask.key}-suggestions"
    return LineField(widget=line, required=ask.required, **common)


class MoveForm(ActionForm):
    quote = forms.CharField(widget=forms.HiddenInput, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, prompt: Prompt[Work] | Deed, campaign: Campaign
    ) -> None:
        super().__init__(data, initial={"quote": prompt.quote, "seen": starting_point(prompt.asks)})
        self.prompt = prompt
        self.fields |= {ask.key: _field(ask, campaign) for ask in prompt.asks}

    @property
    def arguments(self) -> dict[str, Any]:
        """For the service that makes the move."""
        data = self.cleaned_data
        answers = {ask.key: data[ask.key] for ask in self.prompt.asks}
        return {"answers": answers, "quote": data["quote"], "seen": data["seen"]}

    def catch_up(self, posted: QueryDict) -> None:
        """After a refusal that named a change, sending the form again goes ahead."""
        self.data = posted.copy()
        self.data["quote"], self.data["seen"] = self.initial["quote"], self.initial["seen"]

    @property
    def suggesting(self) -> Iterator[Input]:
        return (ask for ask in self.prompt.asks if ask.kind == "line" and ask.options)

    @property
    def is_short(self) -> bool:
        """Whether its fields fit side by side."""
        return all(ask.kind in ("number", "day") for ask in self.prompt.asks)

    @property
    def readers(self) -> str:
        """Of what is typed. A long text stays in the builder, and a line goes on the sheet."""
        kinds = {ask.kind for ask in self.prompt.asks}
        return "sheet" if "line" in kinds else "player" if "text" in kinds else ""
