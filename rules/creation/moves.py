"""The moves that every game's builder has, and finding a move by its name."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.creation.protocol import Circumstances, Prompt, Work
from rules.errors import Refusal
from rules.operations.inputs import Input, Option

W = TypeVar("W", bound=Work)
Moves = Mapping[str, Callable[[W, str], Prompt[W]]]


def chosen_move(moves: Moves[W], open_now: Moves[W], work: W, move: str, first: str) -> Prompt[W]:
    """`first` says what to do before the moves that are not open yet."""
    verb, _, about = move.partition(":")
    if verb not in moves:
        raise Refusal("The builder has no such move.")
    if verb not in open_now:
        raise Refusal(first)
    return moves[verb](work, about)


def waiver_prompt(
    circumstances: Circumstances, rules: dict[str, str], rule: str, waive: Callable[[str, str], W]
) -> Prompt[W]:
    """`waive` takes the key of one of `rules`, and the DM's reason."""
    if not circumstances.by_dm:
        raise Refusal("Only the DM can waive a rule.")
    options = [Option(key, text) for key, text in rules.items()]
    return Prompt(
        "Waive a rule",
        "Waive it",
        "stats",
        lambda answers, _: waive(answers["rule"], answers["reason"]),
        [
            Input("rule", "Rule", "choice", rule, options=options, required=True),
            Input("reason", "Reason", "line", required=True),
        ],
        "It no longer applies to this character. The waiver is kept in the history.",
    )


def restart_prompt(restart: Callable[[str], W]) -> Prompt[W]:
    """`restart` takes the player's reason."""
    return Prompt(
        "Start again",
        "Throw it all away",
        "stats",
        lambda answers, _: restart(answers["reason"]),
        [Input("reason", "Why?", "line")],
        "Everything but the name goes.",
        "The DM sees each restart, and every roll that came before it.",
    )
