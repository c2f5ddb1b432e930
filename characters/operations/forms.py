from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.models import Campaign
from characters.inputs import InputsForm, field_for
from characters.operations.staleness import defaults_fingerprint
from rules.operations.inputs import Input
from rules.operations.operation import Operation


class OperationForm(InputsForm):
    """For an operation on a sheet or in the builder."""

    quote = forms.CharField(widget=forms.HiddenInput, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, operation: Operation[object], campaign: Campaign
    ) -> None:
        shown = {"quote": operation.quote, "seen": defaults_fingerprint(operation)}
        super().__init__(data, initial=shown)
        self.operation, self.campaign = operation, campaign
        self.ask(operation.inputs)

    def field_for(self, question: Input) -> forms.Field:
        field = field_for(question, self.campaign, compact=False)
        if self.operation.is_decision and question.kind == "line":
            field.widget.attrs["autofocus"] = True
        return field

    @property
    def arguments(self) -> dict[str, Any]:
        """For the service. A blank is an answer here, and does not stand for the default."""
        data = self.cleaned_data
        answers = {question.key: data[question.key] for question in self.asked}
        return {"answers": answers, "quote": data["quote"], "seen": data["seen"]}

    def refresh_seen(self, posted: QueryDict) -> None:
        """Refresh the hidden staleness fields after a refusal, so that resubmitting succeeds."""
        self.data = posted.copy()
        self.data["quote"], self.data["seen"] = self.initial["quote"], self.initial["seen"]

    @property
    def suggesting(self) -> Iterator[Input]:
        return (each for each in self.asked if each.kind == "line" and each.options)

    @property
    def is_short(self) -> bool:
        """Whether its fields fit side by side."""
        return all(question.kind in ("number", "day") for question in self.asked)

    @property
    def readers(self) -> str:
        """Who can read the answers. Long text stays in the builder; a line goes on the sheet."""
        kinds = {question.kind for question in self.asked}
        if "line" in kinds or (kinds and self.operation.is_decision):
            return "sheet"
        return "player" if "text" in kinds else ""
