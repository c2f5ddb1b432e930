"""The operations that every game's builder has, and finding one by its name."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.creation.protocol import Circumstances, Progress
from rules.errors import Refusal
from rules.operations.inputs import Input, Option
from rules.operations.operation import Operation

B = TypeVar("B", bound=Progress)
Operations = Mapping[str, Callable[[B, str], Operation[B]]]


def chosen_operation(
    known: Operations[B], open_now: Operations[B], build: B, name: str, first: str
) -> Operation[B]:
    """`first` says what to do before the operations that are not open yet."""
    key, _, about = name.partition(":")
    if key not in known:
        raise Refusal("The builder has no such move.")
    if key not in open_now:
        raise Refusal(first)
    return known[key](build, about)


def waiver_operation(
    circumstances: Circumstances, rules: dict[str, str], rule: str, waive: Callable[[str, str], B]
) -> Operation[B]:
    """`waive` takes the key of one of `rules`, and the DM's reason."""
    if not circumstances.by_dm:
        raise Refusal("Only the DM can waive a rule.")
    options = [Option(key, text) for key, text in rules.items()]
    return Operation(
        "waive",
        "Waive a rule",
        lambda context: waive(context.answers["rule"], context.answers["reason"]),
        [
            Input("rule", "Rule", "choice", rule, options=options),
            Input("reason", "Reason", required=True),
        ],
        intro="It no longer applies to this character. The waiver is kept in the history.",
        button="Waive it",
        step="stats",
    )


def restart_operation(restart: Callable[[str], B]) -> Operation[B]:
    """`restart` takes the player's reason."""
    return Operation(
        "restart",
        "Start again",
        lambda context: restart(context.answers["reason"]),
        [Input("reason", "Why?")],
        intro="Everything but the name goes.",
        warning="The DM sees each restart, and every roll that came before it.",
        button="Throw it all away",
        step="stats",
    )
