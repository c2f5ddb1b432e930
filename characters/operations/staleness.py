"""Detects an operation's form whose price or defaults have changed since it was opened."""

from collections.abc import Iterator

from campaign.digests import fingerprint
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.operations.operation import Operation


def _digest(question: Input) -> str:
    return fingerprint(f"{question.key} {question.default}")[:8]


def defaults_fingerprint(operation: Operation[object]) -> str:
    return " ".join(map(_digest, operation.inputs))


def _shown(question: Input) -> Iterator[str]:
    if question.kind == "switch":
        yield "ticked" if question.default else "not ticked"
    elif question.default not in (None, ""):
        answers = question.default if question.kind == "several" else [question.default]
        yield from (question.labels.get(answer, str(answer))[:200] for answer in answers)


def require_unchanged(
    operation: Operation[object], quote: str | None, seen: str, nothing_was: str = "done"
) -> None:
    """Refuse a stale form. `quote` and `seen` are from when it was opened, if there was one."""
    if quote not in (None, operation.quote):
        raise Refusal(f"This has changed since the page was drawn, so nothing was {nothing_was}.")
    if seen and (
        changed := [each for each in operation.inputs if _digest(each) not in seen.split()]
    ):
        now = "; ".join(f"{each.label}: {', '.join(_shown(each)) or 'empty'}" for each in changed)
        raise Refusal(
            f"This has changed since you opened it, and now starts from {now}. "
            "Send it again to go ahead with what you have here."
        )
