"""A move's form starts from what the sheet says, and must not put back what it said earlier."""

from collections.abc import Iterator, Sequence

from campaign.digests import fingerprint
from rules.errors import Refusal
from rules.operations.inputs import Input


def _mark(ask: Input) -> str:
    return fingerprint(f"{ask.key} {ask.default}")[:8]


def starting_point(asks: Sequence[Input]) -> str:
    return " ".join(map(_mark, asks))


def _shown(ask: Input) -> Iterator[str]:
    if ask.kind == "switch":
        yield "ticked" if ask.default else "not ticked"
    elif ask.default not in (None, ""):
        answers = ask.default if ask.kind == "several" else [ask.default]
        yield from (ask.labels.get(answer, str(answer))[:200] for answer in answers)


def require_unchanged(asks: Sequence[Input], seen: str) -> None:
    """`seen` is the `starting_point` when the form was opened, if there was a form."""
    if seen and (changed := [ask for ask in asks if _mark(ask) not in seen.split()]):
        now = "; ".join(f"{ask.label}: {', '.join(_shown(ask)) or 'empty'}" for ask in changed)
        raise Refusal(
            f"This has changed since you opened it, and now starts from {now}. "
            "Send it again to go ahead with what you have here."
        )
