"""What the engine asks before it acts, and seeded answers to it."""

from tests.recordings.text import abridged, data, flags, words

TEXTS = ("Ash", "Birch", "Cedar")
RECORDED_KINDS = {"choice": "one", "several": "some"}
SUMS_OF_MONEY = ("flat", "amount", "arrears")


def described(one, marks_optional=False):
    parts = ((option.value, option.label, option.note or option.group) for option in one.options)
    options = ("=".join(filter(None, map(str, option))) for option in parts)
    is_blank = one.default is None or one.default is False or one.default in ("", [], ())
    kind = RECORDED_KINDS.get(one.kind, one.kind)
    return one.key, words(
        one.label,
        f"number {one.low}..{one.high}" if kind == "number" else kind,
        None if is_blank else f"usually {data(one.default)}",
        one.help,
        "; ".join(abridged(options, 5)),
        flags(
            required=one.required and kind in ("line", "text", "day"),
            optional=marks_optional and not one.needs_answer and kind in ("number", "one"),
            presets=one.presets,
            goes_with_name=one.goes_with_name,
            about=one.about,
            depends_on=" ".join(one.depends_on),
        ),
    )


def show(out, inputs, label="asks", marks_optional=False):
    out.say_once(label, (described(one, marks_optional) for one in inputs))


def _any_answer(rng, one):
    values = [option.value for option in one.options]
    if one.kind == "switch":
        return not one.default
    if one.kind == "several":
        return rng.sample(values, min(len(values), len(one.default or ()) or rng.randint(0, 2)))
    if values:
        return rng.choice(values)
    if one.kind == "number":
        near = (one.default or 0) + rng.choice((-3, -1, 1, 1, 2, 3, 5, 8, 12, 30))
        return min(one.high, max(one.low, near))
    if one.kind == "day":
        return "Winter 12"
    if one.key in SUMS_OF_MONEY:
        return rng.choice(("2", "12.50", "400", "-3"))
    return rng.choice(("d6", "2d6+1") if "2d6" in one.help or "damage" in one.key else TEXTS)


def answers(rng, inputs, share=0.5):
    """Unusual answers to this share of the inputs, and to most that have no usual one."""
    given = {}
    for one in inputs:
        is_open = one.kind != "switch" and one.default in (None, "")
        if rng.random() < (0.95 if is_open else share):
            given[one.key] = _any_answer(rng, one)
    return given


def defaults(inputs):
    return {one.key: one.default for one in inputs}
