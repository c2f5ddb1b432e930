"""Form fields for whatever a game wants to know."""

from typing import Any

from django import forms

from campaign.forms import LineField, NumberField
from rules.operations.inputs import Input


def field_for(question: Input) -> forms.Field:
    common: dict[str, Any] = {
        "label": question.label,
        "help_text": question.help,
        "initial": question.default,
        "required": False,
    }
    if question.options:
        groups: dict[str, dict[str, str]] = {}
        for option in question.options:
            groups.setdefault(option.group, {})[option.value] = option.label
        return forms.ChoiceField(choices=grouped(groups), **common)
    match question.default:
        case bool():
            return forms.BooleanField(**common)
        case int():
            return NumberField(question.low, question.high, **common)
    return LineField(**common)


def grouped(choices: dict[str, dict[str, str]]) -> list[Any]:
    """Labels in groups by heading, as a select takes them."""
    return [(group or None, list(named.items())) for group, named in choices.items()]
