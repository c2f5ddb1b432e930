"""Conditions that people start and end by hand."""

from campaign.actions import action
from campaign.models import Action
from characters import ledger
from characters.models import Character
from rules.errors import Refusal


@action("condition")
def end(act: Action, *, character: Character, condition_id: str) -> None:
    character = ledger.current(act, character)
    state = character.state
    if condition_id not in state.conditions:
        raise Refusal("That has ended already.")
    summary = f"Ended {state.conditions[condition_id].name}"
    ledger.record(act, character, state.put("conditions", condition_id, None), summary)
