"""Form fields for whatever a game wants to know."""

from typing import Any

from django import forms

from campaign.forms import LineField, NumberField
from rules.checks.rolls import Question


def field_for(question: Question) -> forms.Field:
    common: dict[str, Any] = {
        "label": question.label,
        "help_text": question.help,
        "initial": question.default,
        "required": False,
    }
    if question.choices:
        return forms.ChoiceField(choices=grouped(question.choices), **common)
    match question.default:
        case bool():
            return forms.BooleanField(**common)
        case int():
            return NumberField(question.low, question.high, **common)
    return LineField(**common)


def grouped(choices: dict[str, dict[str, str]]) -> list[Any]:
    """Labels in groups by heading, as a select takes them."""
    return [(group or None, list(named.items())) for group, named in choices.items()]
