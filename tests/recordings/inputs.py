"""What the engine asks before it acts, in one shape, and seeded answers to it."""

from typing import Any, NamedTuple

from rules.checks.rolls import Question
from tests.recordings.text import abridged, data, flags, words

TEXTS = ("Ash", "Birch", "Cedar")


class Field(NamedTuple):
    key: str
    label: str
    kind: str
    """line, text, day, number, switch, one or some"""
    default: Any
    help: str
    options: list[tuple[str, str, str]]
    """The value, the label, and the heading or note of each."""
    low: int
    high: int
    more: str


def field(asked):
    if isinstance(asked, Question):
        kind = {bool: "switch", int: "number", str: "line"}[type(asked.default)]
        kind, default = "one" if asked.choices else kind, asked.default
        options = [
            (value, label, heading)
            for heading, group in asked.choices.items()
            for value, label in group.items()
        ]
        more = flags(
            required=asked.required,
            presets=asked.presets,
            goes_with_name=asked.goes_with_name,
            about=asked.about,
            depends_on=" ".join(asked.depends_on),
        )
    else:
        kind, default = asked.kind, asked.initial
        options = [(option.value, option.label, option.note) for option in asked.options]
        more = flags(
            required=asked.required and kind in ("line", "text", "day"),
            optional=not asked.required and kind in ("number", "one"),
        )
    return Field(
        asked.key, asked.label, kind, default, asked.help, options, asked.low, asked.high, more
    )


def described(asked):
    one = field(asked)
    options = ("=".join(filter(None, map(str, option))) for option in one.options)
    is_blank = one.default is None or one.default is False or one.default in ("", [], ())
    return one.key, words(
        one.label,
        f"number {one.low}..{one.high}" if one.kind == "number" else one.kind,
        None if is_blank else f"usually {data(one.default)}",
        one.help,
        "; ".join(abridged(options, 5)),
        one.more,
    )


def show(out, inputs, label="asks"):
    out.say_once(label, map(described, inputs))


def _any_answer(rng, one):
    values = [value for value, _, _ in one.options]
    if one.kind == "switch":
        return not one.default
    if one.kind == "some":
        return rng.sample(values, min(len(values), len(one.default or ()) or rng.randint(0, 2)))
    if values:
        return rng.choice(values)
    if one.kind == "number":
        near = (one.default or 0) + rng.choice((-3, -1, 1, 1, 2, 3, 5, 8, 12, 30))
        return min(one.high, max(one.low, near))
    if one.kind == "day":
        return "Winter 12"
    return rng.choice(("d6", "2d6+1") if "2d6" in one.help or "damage" in one.key else TEXTS)


def answers(rng, inputs, share=0.5):
    """Unusual answers to this share of the inputs, and to most that have no usual one."""
    given = {}
    for one in map(field, inputs):
        is_open = one.kind != "switch" and one.default in (None, "")
        if rng.random() < (0.95 if is_open else share):
            given[one.key] = _any_answer(rng, one)
    return given


def defaults(inputs):
    return {one.key: one.default for one in map(field, inputs)}
