"""Pydantic's validation errors, reworded for someone who is editing a file."""

from pydantic import ValidationError

FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field that it can have",
    "too_short": "cannot be empty",
    "tuple_type": "must be a list, in square brackets",
    "string_type": "must be text, in quotation marks",
    **dict.fromkeys(("int_type", "int_parsing"), "must be a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("dict_type", "model_type"), "must be fields in braces: { field = … }"),
    "greater_than_equal": "must be at least {ge}",
    "literal_error": "must be {expected}",
}


def in_words(error: ValidationError) -> str:
    """Describe one error. An unknown field comes first, since a typo also makes one go missing."""
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    outer, *inner = fault["loc"]
    place = f"Its “{outer}”"
    match inner:
        case [int(), str(field), *_] | [str(field), *_]:
            place = f"In its “{outer}”, “{field[:60]}”"
        case [int(index)]:
            place = f"In its “{outer}”, number {index + 1}"
    if told := FAULTS.get(fault["type"]):
        return f"{place} {told.format_map(fault.get('ctx', {}))}."
    return f"{place} cannot be read. {fault['msg']}."
