"""What a character's traits really cost. The builder works it out, and the sheet keeps it."""

from collections.abc import Mapping

from pydantic import JsonValue

from rules.character.state import State
from rules.creation.protocol import Circumstances
from rules.game import Game


def with_payments(system: Game, draft: Mapping[str, JsonValue], state: State) -> State:
    return state.but(payments=system.builder(draft, state, Circumstances(days=())).payments)
