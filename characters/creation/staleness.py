"""A move's form starts from what the sheet says, and must not put back what it said earlier."""

from collections.abc import Iterator, Sequence

from campaign.digests import fingerprint
from rules.creation.protocol import Ask
from rules.errors import Refusal


def _mark(ask: Ask) -> str:
    return fingerprint(f"{ask.key} {ask.initial}")[:8]


def starting_point(asks: Sequence[Ask]) -> str:
    return " ".join(map(_mark, asks))


def _shown(ask: Ask) -> Iterator[str]:
    labels = {option.value: option.label for option in ask.options}
    if ask.kind == "switch":
        yield "ticked" if ask.initial else "not ticked"
    elif ask.initial not in (None, ""):
        answers = ask.initial if ask.kind == "some" else [ask.initial]
        yield from (labels.get(answer, str(answer))[:200] for answer in answers)


def require_unchanged(asks: Sequence[Ask], seen: str) -> None:
    """`seen` is the `starting_point` when the form was opened, if there was a form."""
    if seen and (changed := [ask for ask in asks if _mark(ask) not in seen.split()]):
        now = "; ".join(f"{ask.label}: {', '.join(_shown(ask)) or 'empty'}" for ask in changed)
        raise Refusal(
            f"This has changed since you opened it, and now starts from {now}. "
            "Send it again to go ahead with what you have here."
        )
