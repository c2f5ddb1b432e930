"""Equipment."""

from campaign.actions import action
from campaign.models import Action
from characters import ledger
from characters.models import Character
from rules import paper
from rules.errors import Refusal
from rules.state import Item


@action("equip")
def add_item(act: Action, *, character: Character, item: Item) -> None:
    character = ledger.current(act, character)
    try:
        state = paper.add_item(character.state, item)
    except Refusal as too_many:
        raise Refusal(too_many.message, field="quantity") from None
    ledger.record(act, character, state, "Equipment")


@action("equip")
def change_item(act: Action, *, character: Character, item_id: str, item: Item | None) -> None:
    """Replace an item, or with None remove it."""
    character = ledger.current(act, character)
    state = character.state
    if item_id not in state.items:
        raise Refusal(f"{character} no longer has that.")
    if state.items[item_id] != item:
        ledger.record(act, character, state.put("items", item_id, item), "Equipment")
